#!/bin/bash
# rankwise: mpi=openmpi@4.1
mpirun -np 4 --hostfile blue ./app
