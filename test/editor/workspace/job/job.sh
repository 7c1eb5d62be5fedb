#!/bin/bash
mpirun -np 2 -H localhost:2 --rankfile rankfile -x UCX_TLS=shm,mm ./app
