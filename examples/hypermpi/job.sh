#!/bin/bash
# Tuned collectives on two Kunpeng 920 hosts. Hover over I:7, or over mpirun to see what a rank gets.
mpirun -np 256 --hostfile hostfile --bind-to core \
  -x UCX_TLS=shm,rc_x,ud_x \
  -x UCG_PLANC_UCX_ALLREDUCE_ATTR=I:7 \
  -x UCG_PLANC_UCX_ALLREDUCE_FANIN_INTRA_DEGREE=4 \
  ./solver
