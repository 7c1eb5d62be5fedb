#!/bin/bash
export SOLVER_SWEEPS=3
mpirun -H fat01:2,gpu1:2,other:2 ./app
