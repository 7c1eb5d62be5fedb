version: 1
mpi: hypermpi@1.3
topology: kunpeng920-2x64
