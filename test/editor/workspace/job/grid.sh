#!/bin/bash
# rankwise: mpi=openmpi@4.1 topology=xeon-2x12
mpirun -np 16 --hostfile hostfile --map-by core --bind-to core ./app
