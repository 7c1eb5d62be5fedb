#!/bin/bash
cd "$(dirname "$0")"
module load openmpi/5.0.5
declare -a ARGS=(--map-by 'ppr:2:package' -x UCX_TLS="rc,sm")
ARGS+=(--bind-to core)
NAME=node01.cluster; OPTS="-H ${NAME%%.*}:4,${NAME/01/02}:${#ARGS[@]}"
cat > hosts <<END
${NAME:0:6} slots=`expr 2 + 2`
END
printf '%s slots=%d\n' b 2 >> hosts
eval "mpirun $OPTS -np 2 ./a : -np 1 ./b"
bash -c 'env OMP_PLACES=cores mpirun --hostfile hosts ./app'
mpirun "${ARGS[@]}" \
  --hostfile hosts ./app > >(tee log) 2>&1
