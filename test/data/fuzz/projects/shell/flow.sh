#!/bin/bash
# rankwise: mpi=openmpi@4.1 topology=xeon-2x12
# rankwise: assume NP=4
set -a; source ./site.env; set +a
run() { local n=${1:-2}; shift; timeout 60 mpirun -np "$n" "$@"; }
for n in 1 {2..4} $(seq 6 2 8); do run $((n * 2 % 5 + 1)) ./app; done
for ((i = 0; i < 2; i++)); do RANK_ID=$i taskset -c $i python train.py & done
case "$MODE" in a | b*) X=1 ;; *) X=2 ;; esac
if [[ $X -gt 1 && -n $NP ]]; then export OMP_NUM_THREADS=$X; elif [ -f x ]; then exit 1; else unset X; fi
# rankwise: disable=too-few-slots
while read -r line; do mpirun -np $NP ./app "$line" | tee log; done < list
