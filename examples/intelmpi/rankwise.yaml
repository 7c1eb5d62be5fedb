version: 1
mpi: intelmpi@2021
topology: laptop.lscpu.txt
