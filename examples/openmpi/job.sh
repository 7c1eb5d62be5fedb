#!/bin/bash
# A hybrid job with one rank on each socket, then a hand-placed one. Try changing PE=12 or a slot.
export OMP_NUM_THREADS=12 OMP_PLACES=cores
mpirun -np 4 --hostfile hostfile --map-by ppr:1:socket:PE=12 \
  -x OMP_NUM_THREADS -x OMP_PLACES ./solver

mpirun --hostfile hostfile --rankfile rankfile -x OMP_NUM_THREADS=4 -x OMP_PLACES ./solver
