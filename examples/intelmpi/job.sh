#!/bin/bash
# Six ranks on the six performance cores of a hybrid laptop. Without the list, two land on efficiency cores.
export I_MPI_PIN_PROCESSOR_LIST=0,2,4,6,8,10
export I_MPI_CBWR=2
mpirun -np 6 ./solver
