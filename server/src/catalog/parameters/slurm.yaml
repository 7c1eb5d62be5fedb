# The variables that srun reads, and those that Slurm gives a script. Scripts set the latter and names like them for
# their own ends, so those are common names.
defaults:
  library: slurm
parameters:
  - name: SLURM_CPU_BIND
    description: >-
      The default for srun's `--cpu-bind`. Inside a task it holds the binding that srun chose.
    type: slurm-cpu-bind
    syntax: '`none`, `threads`, `cores`, `sockets`, `ldoms`, `map_cpu:LIST` or `mask_cpu:LIST`, perhaps after `verbose,`.'
    related: [SLURM_HINT]
    source: https://slurm.schedmd.com/srun.html#OPT_SLURM_CPU_BIND

  - name: SLURM_DISTRIBUTION
    description: >-
      The default for srun's `--distribution`: how tasks are dealt to nodes, and then to sockets.
    type: slurm-distribution
    syntax: '`block`, `cyclic` or `plane=N`, perhaps with a second level, as in `block:cyclic`.'
    source: https://slurm.schedmd.com/srun.html#OPT_SLURM_DISTRIBUTION

  - name: SLURM_HINT
    description: >-
      The default for srun's `--hint`. The header's `--hint` sets it. `--cpu-bind` and `--threads-per-core` cancel it
      without a message.
    type: slurm-hint
    syntax: '`nomultithread`, `multithread`, `compute_bound` or `memory_bound`.'
    related: [SLURM_CPU_BIND]
    source: https://slurm.schedmd.com/srun.html#OPT_SLURM_HINT

  - name: SLURM_MPI_TYPE
    description: >-
      The default for srun's `--mpi`: the interface through which the tasks find each other.
    type: slurm-mpi
    syntax: 'One that `srun --mpi=list` prints, such as `pmix` or `pmi2`.'
    source: https://slurm.schedmd.com/srun.html#OPT_SLURM_MPI_TYPE

  - name: SLURM_EXPORT_ENV
    description: >-
      The default for srun's `--export`. The header's `--export` sets it, so after `--export=NONE` the tasks lose the
      script's exports unless this is unset or `ALL`.
    type: slurm-export
    syntax: '`ALL`, `NONE`, or a list of `NAME` and `NAME=value`.'
    source: https://slurm.schedmd.com/srun.html#OPT_SLURM_EXPORT_ENV

  - name: SRUN_CPUS_PER_TASK
    description: >-
      The default for srun's `--cpus-per-task`. Slurm 22.05 and 23.02 read only this name, and do not set it from the
      header.
    related: [SLURM_CPUS_PER_TASK]
    source: https://slurm.schedmd.com/srun.html#OPT_SRUN_CPUS_PER_TASK

  - name: SLURM_MEM_BIND
    description: >-
      The default for srun's `--mem-bind`: the NUMA domains that a task's memory comes from.
    source: https://slurm.schedmd.com/srun.html#OPT_SLURM_MEM_BIND

  - name: SLURM_GPU_BIND
    description: >-
      The default for srun's `--gpu-bind`: the GPUs that each task sees.
    source: https://slurm.schedmd.com/srun.html#OPT_SLURM_GPU_BIND

  - name: SLURM_EXACT
    description: >-
      Acts as srun's `--exact`: a step gets only the CPUs that its tasks need.
    source: https://slurm.schedmd.com/srun.html#OPT_SLURM_EXACT

  - name: SLURM_OVERLAP
    description: >-
      Acts as srun's `--overlap`: steps may share CPUs instead of waiting for each other.
    source: https://slurm.schedmd.com/srun.html#OPT_SLURM_OVERLAP

  - name: SLURM_OVERCOMMIT
    description: >-
      Acts as srun's `--overcommit`: a CPU may run more than one task.
    source: https://slurm.schedmd.com/srun.html#OPT_SLURM_OVERCOMMIT

  - name: SLURM_HOSTFILE
    commonName: true
    description: >-
      Names a file with one host for each task, in rank order, for `--distribution=arbitrary`.
    source: https://slurm.schedmd.com/srun.html#OPT_SLURM_HOSTFILE

  - name: SLURM_JOB_ID
    commonName: true
    description: >-
      The job's number. Always set.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_JOB_ID

  - name: SLURM_JOBID
    commonName: true
    description: >-
      The older name of `SLURM_JOB_ID`. Open MPI takes it as the sign that it runs under Slurm.
    source: https://slurm.schedmd.com/srun.html#OPT_SLURM_JOBID

  - name: SLURM_JOB_NAME
    commonName: true
    description: >-
      The job's name, which is the script's unless `--job-name` is given.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_JOB_NAME

  - name: SLURM_JOB_PARTITION
    commonName: true
    description: >-
      The partition that the job runs in.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_JOB_PARTITION

  - name: SLURM_JOB_NODELIST
    commonName: true
    description: >-
      The job's nodes in short form, as in `node[01-04]`. `scontrol show hostnames` prints one a line. Always set.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_JOB_NODELIST

  - name: SLURM_NODELIST
    commonName: true
    description: >-
      The older name of `SLURM_JOB_NODELIST`.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_NODELIST

  - name: SLURM_JOB_NUM_NODES
    commonName: true
    description: >-
      The number of the job's nodes. Always set.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_JOB_NUM_NODES

  - name: SLURM_NNODES
    commonName: true
    description: >-
      The older name of `SLURM_JOB_NUM_NODES`.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_NNODES

  - name: SLURM_NTASKS
    commonName: true
    description: >-
      The number of the job's tasks, and srun's default for `--ntasks`. Set only if the job asks for a count, as with
      `--ntasks` or `--ntasks-per-node`.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_NTASKS

  - name: SLURM_NPROCS
    commonName: true
    description: >-
      The older name of `SLURM_NTASKS`, and set only when that is.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_NPROCS

  - name: SLURM_NTASKS_PER_NODE
    commonName: true
    description: >-
      The value of `--ntasks-per-node`. Set only if the job gives that option.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_NTASKS_PER_NODE

  - name: SLURM_TASKS_PER_NODE
    commonName: true
    description: >-
      The tasks on each node, as a list such as `4(x2),3`, so not a plain number on several nodes. These are mpirun's
      slots. Always set.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_TASKS_PER_NODE

  - name: SLURM_NTASKS_PER_SOCKET
    commonName: true
    description: >-
      The value of `--ntasks-per-socket`. Set only if the job gives that option.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_NTASKS_PER_SOCKET

  - name: SLURM_NTASKS_PER_CORE
    commonName: true
    description: >-
      The value of `--ntasks-per-core`. Set only if the job gives that option.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_NTASKS_PER_CORE

  - name: SLURM_THREADS_PER_CORE
    commonName: true
    description: >-
      The hardware threads of each core that the job may use. Set only if the job limits them.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_THREADS_PER_CORE

  - name: SLURM_CPUS_PER_TASK
    commonName: true
    description: >-
      The value of `--cpus-per-task`. Set only if the job gives that option. The srun of Slurm 22.05 and 23.02 does
      not read it.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_CPUS_PER_TASK

  - name: SLURM_CPUS_ON_NODE
    commonName: true
    description: >-
      The CPUs that the job has on this node. At most sites each hardware thread counts as one.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_CPUS_ON_NODE

  - name: SLURM_JOB_CPUS_PER_NODE
    commonName: true
    description: >-
      The CPUs that the job has on each node, as a list such as `32(x2),16`.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_JOB_CPUS_PER_NODE

  - name: SLURM_MEM_PER_NODE
    commonName: true
    description: >-
      The value of `--mem`, in megabytes.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_MEM_PER_NODE

  - name: SLURM_MEM_PER_CPU
    commonName: true
    description: >-
      The value of `--mem-per-cpu`, in megabytes.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_MEM_PER_CPU

  - name: SLURM_GPUS
    commonName: true
    description: >-
      The value of `--gpus`. Set only if the job gives that option.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_GPUS

  - name: SLURM_GPUS_PER_NODE
    commonName: true
    description: >-
      The value of `--gpus-per-node`, which may name a type, as in `a100:4`. Set only if the job gives that option.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_GPUS_PER_NODE

  - name: SLURM_GPUS_PER_TASK
    commonName: true
    description: >-
      The value of `--gpus-per-task`. Set only if the job gives that option.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_GPUS_PER_TASK

  - name: SLURM_GPUS_ON_NODE
    commonName: true
    description: >-
      The GPUs that the job has on this node.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_GPUS_ON_NODE

  - name: SLURM_SUBMIT_DIR
    commonName: true
    description: >-
      The folder that sbatch was called in, where the script also starts unless `--chdir` is given.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_SUBMIT_DIR

  - name: SLURM_ARRAY_JOB_ID
    commonName: true
    description: >-
      The number that all jobs of an array share.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_ARRAY_JOB_ID

  - name: SLURM_ARRAY_TASK_ID
    commonName: true
    description: >-
      This job's index in its array. Set only under `--array`.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_ARRAY_TASK_ID

  - name: SLURM_ARRAY_TASK_COUNT
    commonName: true
    description: >-
      The number of jobs in the array.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_ARRAY_TASK_COUNT

  - name: SLURM_PROCID
    commonName: true
    description: >-
      A task's rank in its step. In the batch script it is 0, so keep it in single quotes for the task's own shell to
      expand.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_PROCID

  - name: SLURM_LOCALID
    commonName: true
    description: >-
      A task's number on its node. In the batch script it is 0.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_LOCALID

  - name: SLURM_NODEID
    commonName: true
    description: >-
      The number of a task's node in its step. In the batch script it is 0.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURM_NODEID

  - name: SLURMD_NODENAME
    commonName: true
    description: >-
      The name of the node that the task or the batch script runs on.
    source: https://slurm.schedmd.com/sbatch.html#OPT_SLURMD_NODENAME
