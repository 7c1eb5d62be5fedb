# Other launchers' options that end up after Open MPI's mpirun, without their dashes.
# `instead` is Open MPI's way, where $1 and $2 stand for the values. An empty list means that it needs no option.
Intel MPI and MPICH:
  - { names: [ppn, perhost, grr], values: 1, instead: [-N, $1] }
  - { names: [rr], instead: [--map-by, node] }
  - { names: [f, machine], values: 1, instead: [--hostfile, $1] }
  - { names: [hosts, hostlist], values: 1, instead: [-H, $1] }
  - { names: [genv, env], values: 2, instead: [-x, $1=$2] }
  - { names: [genvlist, envlist], values: 1, instead: [-x, $1] }
  - { names: [genvall, envall, genvnone, envnone] }
  - { names: [configfile], values: 1, instead: [--app, $1] }
  - { names: [l, prepend-rank], instead: [--tag-output] }
  - { names: [print-rank-map], instead: [--display-map] }
  - { names: [gwdir], values: 1, instead: [--wdir, $1] }
  - { names: [iface], values: 1, instead: [--mca, btl_tcp_if_include, $1] }
  - { names: [launcher-exec, bootstrap-exec], values: 1, instead: [--mca, plm_rsh_agent, $1] }
  - { names: [launcher, bootstrap, rmk], values: 1, instead: [] }
  - { names: [binding, membind, outfile-pattern, errfile-pattern, prepend-pattern, gtool], values: 1 }
  - { names: [print-all-exitcodes, ordered-output, check_mpi, trace, aps] }
srun:
  - { names: [ntasks], values: 1, instead: [-np, $1] }
  - { names: [ntasks-per-node, tasks-per-node], values: 1, instead: [-N, $1] }
  - { names: [ntasks-per-socket], values: 1, instead: [--npersocket, $1] }
  - { names: [cpus-per-task], values: 1, instead: [--map-by, 'slot:PE=$1'] }
  - { names: [nodelist, w], values: 1, instead: [-H, $1] }
  - { names: [chdir], values: 1, instead: [--wdir, $1] }
  - { names: [label], instead: [--tag-output] }
  - { names: [overcommit], instead: [--oversubscribe] }
  - { names: [mpi], values: 1, instead: [] }
  - { names: [cpu-bind, cpu_bind, mem-bind, gpu-bind, distribution, hint, nodes, export], values: 1 }
  - { names: [gres, gpus, gpus-per-node, gpus-per-task, partition], values: 1 }
  - { names: [exclusive, exact, overlap, kill-on-bad-exit] }
