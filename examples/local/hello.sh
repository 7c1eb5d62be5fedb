#!/bin/sh
# Stands in for an MPI program, so that there is nothing to compile.
echo "Hello from rank ${OMPI_COMM_WORLD_RANK:-$PMI_RANK} on $(hostname)"
