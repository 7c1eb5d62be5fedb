# MPICH and its launcher, Hydra.
defaults:
  library: hydra
  source: https://github.com/pmodels/mpich/blob/main/doc/wiki/how_to/Using_the_Hydra_Process_Manager.md
shared:
  # Intel's launcher is a Hydra too, but does not read these.
  - &mpich-only { library: mpich, dialects: [mpich@5.0] }
  - &launcher-switch
    type: enum
    values: &switch { 1: On., 0: Off., 'yes': null, 'no': null, 'true': null, 'false': null, 'on': null, 'off': null }
    ignoreCase: true
    default: 0
    badValue: &refused { severity: error, consequence: MPICH's launcher refuses to start }
  - &launcher-method
    type: mpich-enum
    values:
      {
        ssh: null,
        rsh: null,
        fork: null,
        slurm: null,
        ll: null,
        lsf: null,
        sge: null,
        pbs: null,
        manual: null,
        persist: null,
      }
    badValue: *refused
  - &library
    library: mpich
    source: https://github.com/pmodels/mpich/blob/main/README.vin
    type: mpich-enum
    badValue: { severity: error, consequence: MPICH aborts in `MPI_Init` }
  - &library-switch
    <<: *library
    values: *switch
    ignoreCase: true
  - &library-number
    <<: *library
    type: mpich-integer
    values: { 1: On., 0: Off. }
    allowEmpty: true
parameters:
  - <<: *mpich-only
    name: HYDRA_BINDING
    description: What each rank is bound to, as `-bind-to` sets. The option wins.
    type: mpich-binding
    examples: [core]
    related: [HYDRA_MAPPING]
  - <<: *mpich-only
    name: HYDRA_MAPPING
    description: How ranks step over the hardware, as `-map-by` sets. The option wins.
    type: mpich-binding
    examples: [socket]
    related: [HYDRA_BINDING]
  - { name: HYDRA_MEMBIND, description: "Where a rank's memory is placed, as `-membind` sets. The option wins." }
  - { name: HYDRA_HOST_FILE, description: 'The hostfile, when the command names none.' }
  - { name: HYDRA_CONFIG_FILE, description: A file of default options for the launcher. }
  - { name: HYDRA_IFACE, description: "The network interface for the launcher's own traffic, as `-iface` sets." }
  - name: HYDRA_RMK
    description: The scheduler that the launcher asks for hosts, as `-rmk` sets.
    type: mpich-enum
    values: { user: null, slurm: null, ll: null, lsf: null, sge: null, pbs: null, cobalt: null }
    badValue: *refused
  - {
      <<: *launcher-method,
      name: HYDRA_LAUNCHER,
      description: 'How the launcher reaches other hosts, as `-launcher` sets.',
    }
  - { name: HYDRA_LAUNCHER_EXEC, description: 'The program that reaches other hosts, as `-launcher-exec` sets.' }
  - { name: HYDRA_LAUNCHER_EXTRA_ARGS, description: Further words for `ssh` or `srun`. }
  - { <<: *launcher-method, name: HYDRA_BOOTSTRAP, description: Another name for `HYDRA_LAUNCHER`. }
  - { name: HYDRA_BOOTSTRAP_EXEC, description: Another name for `HYDRA_LAUNCHER_EXEC`. }
  - { name: HYDRA_TOPOLIB, description: 'The library that finds the topology, as `-topolib` sets.' }
  - name: HYDRA_ENV
    description: Which of the launcher's variables the ranks get.
    values: { all: Every one., none: Only those that options name. }
    default: all
  - { <<: *launcher-switch, name: HYDRA_DEBUG, description: 'Prints what the launcher does, as `-verbose` would.' }
  - {
      <<: *launcher-switch,
      name: HYDRA_TOPO_DEBUG,
      description: "Prints each rank's CPUs, as `-report-bindings` would.",
    }
  # Open MPI reads this one too.
  - name: MPIEXEC_TIMEOUT
    description: The seconds after which the launcher ends the job.
    dialects: [openmpi@5.0, openmpi@4.1, hypermpi@1.3, intelmpi@2021, mpich@5.0]
  - { name: MPIEXEC_PORT_RANGE, description: 'The ports that the launcher may listen on, as `low:high`.' }
  - <<: *library
    name: MPIR_CVAR_ALLREDUCE_INTRA_ALGORITHM
    description: Chooses the algorithm of `MPI_Allreduce`. The network device may still use its own.
    values:
      auto: MPICH chooses.
      nb: The non-blocking call, followed by a wait.
      smp: Inside each node first, then between nodes.
      recursive_doubling: Pairs of ranks exchange, twice as far apart in each round.
      recursive_multiplying: As recursive doubling, in larger groups.
      reduce_scatter_allgather: Each rank sums a part, and then all gather the parts.
      k_reduce_scatter_allgather: The same, in larger groups.
      tree: Up a tree and down again.
      recexch: Recursive exchange.
      ring: Round a ring.
      ccl: Through a GPU vendor's collective library.
    default: auto
    related: [MPIR_CVAR_DEVICE_COLLECTIVES, MPIR_CVAR_COLLECTIVE_FALLBACK]
  - <<: *library
    name: MPIR_CVAR_DEVICE_COLLECTIVES
    description: Whether the network device may replace MPICH's choice of algorithm.
    values: { percoll: Each collective has its own switch., all: Always., none: Never. }
    default: percoll
  - <<: *library
    name: MPIR_CVAR_COLLECTIVE_FALLBACK
    description: What happens when a chosen algorithm does not apply.
    values: { silent: Another runs., print: 'Another runs, with a message.', error: The call fails. }
    default: silent
  - <<: *library
    name: MPIR_CVAR_CH4_NETMOD
    description: The network module.
    values: { ofi: libfabric., ucx: UCX. }
    ignoreCase: true
    allowEmpty: true
  - <<: *library-switch
    name: MPIR_CVAR_NOLOCAL
    description: Treats all ranks as if on different nodes, so that no shared memory is used.
    default: 0
  - <<: *library-switch
    name: MPIR_CVAR_ASYNC_PROGRESS
    description: Starts a thread that moves messages on while the program computes.
    default: 0
  - <<: *library-number
    name: MPIR_CVAR_DEBUG_SUMMARY
    description: Prints a summary of the set-up at start.
    default: 0
  - <<: *library-switch
    name: MPIR_CVAR_CH4_CMA_ENABLE
    description: Copies large messages inside a node straight from process to process.
    default: 1
  - <<: *library-number
    name: MPIR_CVAR_CH4_XPMEM_ENABLE
    description: Copies large messages inside a node through the XPMEM kernel module.
    default: 1
