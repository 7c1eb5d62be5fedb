# The Intel MPI variables that people set. Each record adds to the one in intelmpi-names.yaml.
parameters:
  - name: I_MPI_PIN
    description: Whether the launcher pins ranks. Off voids every other `I_MPI_PIN_*` variable.
    type: intel-pin-switch
    allowEmpty: false
    syntax: '`1`, `on`, `yes` or `enable`; `0`, `off`, `no` or `disable`. In lower case only.'
    related: [I_MPI_PIN_DOMAIN, I_MPI_PIN_PROCESSOR_LIST]
  - name: I_MPI_PIN_DOMAIN
    description: The CPUs that each rank gets for itself and its threads. No value selects the performance cores of a hybrid CPU.
    type: intel-pin-domain
    syntax: >-
      `core`, `socket`, `numa`, `node` or `cache1` to `cache3`; `omp`, `auto` or a CPU count, each optionally with
      `:compact`, `:scatter` or `:platform`; or masks, such as `[0xf,0xf0]`.
    examples: [omp, socket, 'omp:compact']
    related: [I_MPI_PIN_ORDER, I_MPI_PIN_CELL, I_MPI_PIN_PROCESSOR_LIST, OMP_NUM_THREADS]
  - name: I_MPI_PIN_ORDER
    description: The order in which a host's ranks take its domains.
    type: enum
    values:
      bunch: Ranks are shared out over the sockets, and neighbours stay close together.
      compact: Neighbouring ranks take domains that share as much hardware as they can.
      spread: Ranks take domains in order, with gaps so that they share little hardware.
      scatter: Neighbouring ranks take domains as far apart as they can be.
      range: Domains are taken in the order of their CPU numbers.
    badValue: { severity: warning, consequence: Intel MPI silently uses `bunch` }
    related: [I_MPI_PIN_DOMAIN]
  - name: I_MPI_PIN_CELL
    description: The smallest unit that pinning hands out.
    type: enum
    values:
      unit: A hardware thread.
      core: A core, of which one hardware thread is used.
    badValue: { severity: warning, consequence: Intel MPI pins as by default }
    related: [I_MPI_PIN_DOMAIN]
  - name: I_MPI_PIN_PROCESSOR_LIST
    description: The CPUs that a host's ranks are pinned to. For the performance cores of a hybrid CPU, list the lowest CPU of each.
    type: intel-processor-list
    examples: ['0,2,4,6,8,10', allcores]
    related: [I_MPI_PIN_DOMAIN, I_MPI_PIN_PROCESSOR_EXCLUDE_LIST, I_MPI_HYDRA_TOPOLIB]
  - name: I_MPI_PIN_PROCESSOR_EXCLUDE_LIST
    description: The CPUs that pinning leaves free.
    type: intel-exclude-list
    examples: ['12-19']
    related: [I_MPI_PIN_PROCESSOR_LIST]
  - name: I_MPI_PIN_AFFINITY_LIST
    description: One set of CPUs for each rank of a host, as `-cpu-bind` gives.
    type: intel-affinity-list
    examples: ['list:0-1:2-3:4']
  - name: I_MPI_PIN_RESPECT_CPUSET
    description: Whether pinning stays inside the mask that the launcher inherited, such as a scheduler's.
    type: intel-pin-switch
    badValue: &pins-by-default { severity: warning, consequence: Intel MPI pins as by default }
  - name: I_MPI_PIN_RESPECT_HCA
    description: Whether pinning prefers the CPUs near the network adapter.
    badValue: *pins-by-default
  - name: I_MPI_PIN_UNFOLD_MASK
    description: Makes the pinning table list every CPU, as `{0,1,2}` instead of `{0-2}`.
    related: [I_MPI_DEBUG]
  - name: I_MPI_HYDRA_TOPOLIB
    description: The engine that finds the topology and works out the masks. The launcher exports it, so debug output shows it even if you never set it.
    type: enum
    values:
      ipl2: The current engine, and the default from 2021.15.
      hwloc: The earlier engine, with hwloc's view of the host. It may fail to pin on hybrid CPUs.
      ipl: The earlier engine, with Intel's own view of the host.
    allowEmpty: false
    badValue: { severity: warning, consequence: No rank is pinned }
    related: [I_MPI_PIN_DOMAIN, I_MPI_PIN_PROCESSOR_LIST]
  - name: I_MPI_PERHOST
    description: How many consecutive ranks each host takes in its turn. `-ppn` wins over it.
    type: integer
    min: 1
    values:
      all: One for each hardware thread.
      allcores: One for each core.
    ignoreCase: true
    allowEmpty: false
    default: allcores
    badValue: { severity: error, consequence: The launcher crashes }
    related: [I_MPI_JOB_RESPECT_PROCESS_PLACEMENT]
  - name: I_MPI_JOB_RESPECT_PROCESS_PLACEMENT
    description: While it is on, a scheduler's count of ranks for each host wins over `-ppn` and `I_MPI_PERHOST`.
    values: { 1: The scheduler decides., 0: The command decides. }
    default: 'on'
    related: [I_MPI_PERHOST]
  - { name: I_MPI_HYDRA_HOST_FILE, description: 'The hostfile, when the command names none.' }
  - { name: I_MPI_HYDRA_HOSTS_GROUP, description: 'Hosts written with ranges, as for `-hosts-group`.' }
  - name: I_MPI_HYDRA_BOOTSTRAP
    description: How the launcher reaches other hosts, as `-bootstrap` sets. Inside a Slurm job `mpirun` picks `slurm`.
    type: enum
    values:
      ssh: null
      rsh: null
      pdsh: null
      fork: Starts every rank on this host.
      slurm: null
      srun: null
      pbs: null
      pbsdsh: null
      lsf: null
      blaunch: null
      sge: null
      qrsh: null
      ll: null
      powershell: On Windows only.
      service: On Windows only.
    badValue: &launcher-refuses { severity: error, consequence: The launcher refuses to start }
    related: [I_MPI_HYDRA_BOOTSTRAP_EXEC]
  - {
      name: I_MPI_HYDRA_BOOTSTRAP_EXEC,
      description: 'The program that reaches other hosts, as `-bootstrap-exec` sets.',
    }
  - {
      name: I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS,
      description: Further words for the program that reaches other hosts.,
    }
  - name: I_MPI_HYDRA_RMK
    description: The scheduler that the launcher asks for hosts, as `-rmk` sets.
    type: enum
    values: { slurm: null, pbs: null, lsf: null, sge: null, ll: null, cobalt: null }
    badValue: *launcher-refuses
  - { name: I_MPI_HYDRA_IFACE, description: "The network interface for the launcher's own traffic, as `-iface` sets." }
  - name: I_MPI_DEBUG
    description: How much `MPI_Init` prints. From 3 it prints each rank's CPUs, and from 5 the `I_MPI_*` variables too.
    type: intel-debug
    syntax: A level, optionally with `+` before it and flags after a comma.
    examples: [5, '+3', '5,host']
    badValue: { severity: warning, consequence: Intel MPI prints an error and uses level 0 }
  - name: I_MPI_CBWR
    description: >-
      Makes collectives give the same bits however the ranks are laid out over hosts, at some cost in speed. It wins over
      `I_MPI_ADJUST_ALLREDUCE`. Nothing makes sums equal across different rank counts. `MKL_CBWR` is the maths library's
      own switch, and takes other values.
    values:
      0: Results may depend on the layout.
      1: Results do not depend on where the ranks are placed.
      2: The strictest mode, which Intel also means to hold across CPU types and networks.
    min: 0
    max: 2
    outOfRange: { severity: warning, consequence: Intel documents no such mode }
    related: [I_MPI_ADJUST_ALLREDUCE, I_MPI_COLL_INTRANODE, I_MPI_TUNING_MODE]
  - name: I_MPI_COLL_INTRANODE
    description: >-
      How collectives run among the ranks of one node. It is valid, though plain `impi_info` does not list it. By default
      `MPI_Allreduce` adds in an order that depends on how the ranks are laid out, so a sum can differ in its last bit;
      pinning is not the cause. `pt2pt` only changes that order, and does not make results repeat. For that, set
      `I_MPI_CBWR=2`, and compare floating-point results with a tolerance.
    type: enum
    values:
      shm: Through shared memory, which is faster.
      pt2pt: As point-to-point messages. Sums still depend on the layout.
    ignoreCase: true
    badValue: { severity: warning, consequence: Intel MPI silently passes over it }
    related: [I_MPI_CBWR, I_MPI_ADJUST_ALLREDUCE]
  - name: I_MPI_ADJUST_ALLREDUCE
    description: >-
      Chooses the algorithm of `MPI_Allreduce`. Ids 4, 6 and 10 to 12 follow the topology, so their sums depend on the
      layout. `I_MPI_CBWR` silently wins over it.
    syntax: '`id`, or `id:least-most` in bytes with an optional `@ranks`. Join several with `;`, and quote them.'
    examples: [1, '1:0-1024;2:1025-99999@4-16;3']
    discrepancy: Intel's page names ids 1 to 12, but the library accepts up to 32.
    related: [I_MPI_CBWR]
  - name: I_MPI_FABRICS
    description: What carries messages inside a node, and between nodes.
    type: intel-fabrics
    values:
      'shm:ofi': Shared memory inside a node, and libfabric between nodes.
      ofi: libfabric for everything.
      shm: Shared memory only. A job on several hosts crashes.
    ignoreCase: true
    related: [FI_PROVIDER, I_MPI_OFI_PROVIDER, I_MPI_SHM]
  - name: I_MPI_SHM
    description: The shared-memory transport, which is tuned for each kind of processor.
    type: intel-shm
    values:
      auto: The tuning for this processor.
      'off': No shared-memory transport.
      bdw_sse: For Broadwell, with SSE.
      bdw_avx2: For Broadwell, with AVX2.
      skx_sse: For Skylake, with SSE.
      skx_avx2: For Skylake, with AVX2.
      skx_avx512: For Skylake, with AVX-512.
      clx_sse: For Cascade Lake, with SSE.
      clx_avx2: For Cascade Lake, with AVX2.
      clx_avx512: For Cascade Lake, with AVX-512.
      icx: For Ice Lake.
      spr: For Sapphire Rapids.
    badValue: { severity: warning, consequence: Intel MPI prints a message and uses its default }
    related: [I_MPI_FABRICS]
  - name: I_MPI_WAIT_MODE
    description: Whether a waiting rank gives up its CPU, which helps when ranks share CPUs. It takes only numbers.
    values: &numbered-switch { 1: On., 0: Off. }
    related: [I_MPI_SPIN_COUNT]
  - { name: I_MPI_SPIN_COUNT, description: How many times a waiting rank polls before it gives way. }
  - name: I_MPI_SHM_HEAP
    description: Whether the program's memory comes from a shared heap, which saves a copy inside a node. It takes only numbers.
    values: *numbered-switch
  - name: I_MPI_DYNAMIC_CONNECTION
    description: Whether ranks connect at their first message, instead of at start-up. It takes only numbers.
    values: *numbered-switch
  - name: I_MPI_OFFLOAD
    description: Whether MPI calls accept buffers in GPU memory. It takes only numbers.
    values: *numbered-switch
  - { name: I_MPI_VAR_CHECK_SPELLING, description: Whether `MPI_Init` reports `I_MPI_*` names that it does not know. }
  - { name: I_MPI_REMOVED_VAR_WARNING, description: Whether `MPI_Init` reports names that have been removed. }
  - { name: I_MPI_ASYNC_PROGRESS, description: Whether extra threads move messages on while the program computes. }
  - {
      name: I_MPI_PMI_LIBRARY,
      description: 'The PMI library through which ranks find each other when `srun` starts them.',
    }
  - { name: I_MPI_EXTRA_FILESYSTEM, description: Whether MPI-IO uses its drivers for parallel file systems. }
  - { name: I_MPI_EXTRA_FILESYSTEM_FORCE, description: 'The file-system driver that MPI-IO uses, whatever it detects.' }
  - { name: I_MPI_ROOT, description: The folder where Intel MPI is installed., commonName: true }
  - { name: I_MPI_JOB_TIMEOUT, description: The seconds after which the launcher ends the job. }
  - name: I_MPI_TUNING_MODE
    description: Turns on the autotuner, which times the algorithms of each collective while the job runs. Its choices can differ between runs.
    related: [I_MPI_CBWR]
