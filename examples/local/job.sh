#!/bin/bash
# Two ranks on this machine, each on a core of its own. It runs under Open MPI, Intel MPI and MPICH.
cd "$(dirname "$0")" || exit

export OMP_NUM_THREADS=1
mpirun -np 2 --bind-to core ./hello.sh
