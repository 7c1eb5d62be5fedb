version: 1
mpi: mpich@5.0
topology: epyc-1x32-nps4-smt
