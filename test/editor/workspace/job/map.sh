#!/bin/bash
# rankwise: mpi=openmpi@4.1 topology=kunpeng920
mpirun -np 4 --map-by core --bind-to core ./app

for n in 6 8; do
  mpirun -np $n --map-by numa --bind-to core ./app
done

mpirun -np 2 -H localhost:2 --rankfile rankfile ./app

mpirun -np $RANKS --map-by core --bind-to core ./app
