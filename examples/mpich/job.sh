#!/bin/bash
# One rank for each NUMA domain of two hosts.
export OMP_NUM_THREADS=8
mpiexec -f machinefile -n 8 -bind-to numa ./solver
