#!/bin/bash
mpirun -n 2 -ppn 2 ./app
