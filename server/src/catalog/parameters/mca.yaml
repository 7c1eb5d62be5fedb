# The MCA parameters that people set. A record adds to the one in ../generated/mca.yaml, where the listings have it.
defaults:
  library: openmpi
  source: https://docs.open-mpi.org/en/v5.0.x/mca.html
shared:
  - &components
    type: mca-components
    syntax: Components with commas between. A single leading `^` leaves them out instead.
    defaultNote: Every component that was built.
  - &hcoll
    type: mca-integer
    versions: builds with HCOLL; others ignore it in silence
parameters:
  - <<: *components
    name: OMPI_MCA_btl
    description: The transports of the `ob1` layer. A list needs `self`, or a rank cannot send to itself.
    values:
      self: Messages from a rank to itself.
      vader: Shared memory. 5.0 also calls it sm.
      sm: Shared memory in 5.0. 4.1 refuses the name.
      smcuda: Shared memory that handles NVIDIA GPU buffers.
      tcp: TCP sockets.
      openib: InfiniBand through verbs. Gone in 5.0.
      ofi: libfabric, for one-sided calls.
      uct: UCX's transports, for one-sided calls.
      usnic: Cisco's usNIC cards.
      ugni: Cray's Gemini and Aries networks.
      portals4: Portals 4 networks.
    examples: ['self,vader,tcp', ^openib]
    related: [OMPI_MCA_pml, OMPI_MCA_btl_tcp_if_include]
  - <<: *components
    name: OMPI_MCA_pml
    description: The layer that carries point-to-point messages.
    values:
      ob1: Open MPI's own, over the transports of `btl`.
      ucx: UCX, over the transports of `UCX_TLS`.
      cm: The network library that `mtl` names.
      monitoring: Counts the messages of another layer.
      v: Logs the messages of another layer.
    related: [OMPI_MCA_btl, OMPI_MCA_mtl, UCX_TLS]
  - <<: *components
    name: OMPI_MCA_mtl
    description: The network library of the `cm` layer.
    values: { ofi: libfabric., psm: True Scale., psm2: Omni-Path., portals4: Portals 4 networks. }
    related: [OMPI_MCA_pml, FI_PROVIDER]
  - <<: *components
    name: OMPI_MCA_osc
    description: The components for one-sided calls.
    values:
      sm: Shared memory.
      rdma: Remote memory access over the transports of `btl`.
      ucx: UCX.
      pt2pt: Point-to-point messages. Gone in 5.0.
      monitoring: Counts the calls of another component.
  - <<: *components
    name: OMPI_MCA_coll
    description: The components for collectives. For each call, the one with the highest priority that offers it runs.
    values:
      basic: Simple algorithms for every collective.
      tuned: Algorithms chosen by message size and rank count.
      libnbc: The non-blocking collectives.
      han: Steps inside and between nodes.
      adapt: Event-driven Bcast and Reduce.
      sm: Shared memory, inside one node.
      self: Communicators of one rank.
      inter: Intercommunicators.
      sync: Adds a barrier now and then.
      monitoring: Counts the calls of another component.
      cuda: Stages NVIDIA GPU buffers.
      ftagree: Agreement after a failure.
      ucc: The UCC library.
      hcoll: NVIDIA's HCOLL library.
      ucg: Hyper MPI's collectives.
      ucx: The collectives of Hyper MPI 1.2 and earlier.
    examples: [^hcoll, ^ucg]
    related: [OMPI_MCA_coll_hcoll_enable, OMPI_MCA_coll_ucg_priority]
  - {
      name: OMPI_MCA_io,
      description: 'The implementation of MPI-IO: `ompio`, or a `romio` whose name depends on the release.',
    }
  - name: OMPI_MCA_btl_tcp_if_include
    description: The only interfaces or subnets that MPI messages use over TCP. It cannot be combined with the exclude list.
    examples: [eth0, 10.0.0.0/8]
    related: [OMPI_MCA_btl_tcp_if_exclude, OMPI_MCA_oob_tcp_if_include]
  - name: OMPI_MCA_btl_tcp_if_exclude
    description: The interfaces or subnets that MPI messages avoid over TCP. A value replaces the default, so name `lo` too.
    examples: ['lo,docker0']
    related: [OMPI_MCA_btl_tcp_if_include]
  - {
      name: OMPI_MCA_oob_tcp_if_include,
      description: "The only interfaces or subnets that the launcher's own traffic uses.",
    }
  - {
      name: OMPI_MCA_oob_tcp_if_exclude,
      description: "The interfaces or subnets that the launcher's own traffic avoids.",
    }
  - name: OMPI_MCA_btl_base_verbose
    description: How much the transports log. 100 shows which one reaches each peer.
    badValue: { severity: error, consequence: Open MPI fails to start }
  - { name: OMPI_MCA_pml_base_verbose, description: How much the choice of the point-to-point layer logs. }
  - { name: OMPI_MCA_mtl_base_verbose, description: How much the network libraries of the `cm` layer log. }
  - {
      name: OMPI_MCA_btl_base_warn_component_unused,
      description: Whether Open MPI reports a transport that found no hardware.,
    }
  - {
      name: OMPI_MCA_btl_openib_if_include,
      description: The only InfiniBand cards or ports that `openib` uses.,
      examples: ['mlx5_0:1'],
    }
  - { name: OMPI_MCA_btl_openib_if_exclude, description: The InfiniBand cards or ports that `openib` avoids. }
  - {
      name: OMPI_MCA_btl_openib_allow_ib,
      description: 'Lets `openib` use InfiniBand ports, which 4.x otherwise leaves to UCX.',
    }
  - {
      name: OMPI_MCA_btl_openib_warn_default_gid_prefix,
      description: Whether `openib` reports ports that still have the factory subnet prefix.,
    }
  - {
      name: OMPI_MCA_btl_vader_single_copy_mechanism,
      description: How large messages are copied inside a node. Containers often need `none`.,
    }
  - name: OMPI_MCA_pml_ucx_tls
    description: Open MPI picks UCX only if it offers one of these transports. `any` lifts the condition.
    related: [OMPI_MCA_pml, OMPI_MCA_pml_ucx_devices]
  - name: OMPI_MCA_pml_ucx_devices
    description: Open MPI picks UCX only if it drives one of these devices. `any` lifts the condition.
    related: [OMPI_MCA_pml, OMPI_MCA_pml_ucx_tls]
  - {
      name: OMPI_MCA_opal_common_ucx_opal_mem_hooks,
      description: Makes UCX learn of freed memory through Open MPI's hooks instead of its own.,
    }
  - {
      name: OMPI_MCA_mpi_leave_pinned,
      description: 'Keeps buffers registered with the network card after a message, so that reusing them is faster.',
    }
  - { name: OMPI_MCA_mpi_warn_on_fork, description: Whether Open MPI reports a rank that calls `fork`. }
  - {
      name: OMPI_MCA_mpi_yield_when_idle,
      description: 'Makes a waiting rank give up its CPU, which helps when ranks share CPUs.',
    }
  - { name: OMPI_MCA_opal_cuda_support, description: Whether MPI calls accept buffers in NVIDIA GPU memory. }
  - {
      name: OMPI_MCA_orte_base_help_aggregate,
      description: Whether the same message from many ranks is printed only once.,
    }
  - name: OMPI_MCA_mca_base_env_list
    description: Variables for the ranks, as `-x` gives. 4.1 refuses it together with `-x`.
    examples: ['A;B=5']
  - name: OMPI_MCA_coll_tuned_use_dynamic_rules
    description: Makes the `tuned` component heed the `coll_tuned_*_algorithm` parameters, which it otherwise ignores.
    related: [OMPI_MCA_coll_tuned_allreduce_algorithm]
  - name: OMPI_MCA_coll_tuned_allreduce_algorithm
    description: Chooses the algorithm of `MPI_Allreduce`. It counts only with `coll_tuned_use_dynamic_rules`.
    related: [OMPI_MCA_coll_tuned_use_dynamic_rules]
  - name: OMPI_MCA_coll_tuned_bcast_algorithm
    description: Chooses the algorithm of `MPI_Bcast`. It counts only with `coll_tuned_use_dynamic_rules`.
    related: [OMPI_MCA_coll_tuned_use_dynamic_rules]
  - name: OMPI_MCA_coll_tuned_alltoall_algorithm
    description: Chooses the algorithm of `MPI_Alltoall`. It counts only with `coll_tuned_use_dynamic_rules`.
    related: [OMPI_MCA_coll_tuned_use_dynamic_rules]
  - { name: OMPI_MCA_coll_ucc_enable, description: Whether the UCC library runs collectives. }
  - <<: *hcoll
    name: OMPI_MCA_coll_hcoll_enable
    description: Whether HCOLL runs collectives. Give it with `--mca`, since `-x` would only set a variable that nothing reads.
    values: { 1: On., 0: Off. }
    default: 1
    related: [OMPI_MCA_coll, HCOLL_ENABLE_SHARP]
  - <<: *hcoll
    name: OMPI_MCA_coll_hcoll_priority
    description: HCOLL's standing among the collective components, of which the highest wins. UCG's default is 90 too.
    default: 90
    related: [OMPI_MCA_coll_ucg_priority]
  - <<: *hcoll
    name: OMPI_MCA_coll_hcoll_np
    description: The smallest communicator that HCOLL handles.
    default: 2
    discrepancy: Its help text gives 32 as the default, but the source has 2.
  - { <<: *hcoll, name: OMPI_MCA_coll_hcoll_verbose, description: How much Open MPI's side of HCOLL logs., default: 0 }
  - {
      <<: *hcoll,
      name: OMPI_MCA_coll_hcoll_datatype_fallback,
      description: Whether calls with the program's own datatypes go to another component.,
      default: 1,
    }
  - { <<: *hcoll, name: OMPI_MCA_coll_hcoll_dts, description: Whether HCOLL handles derived datatypes., default: 1 }
  - { name: OMPI_MCA_plm_rsh_agent, description: The program that starts the launcher's daemon on other hosts. }
  - { name: OMPI_MCA_plm_rsh_args, description: Further words for `ssh`., examples: ['-p 2222'] }
  - {
      name: OMPI_MCA_plm_rsh_no_tree_spawn,
      description: 'Starts every daemon from the launch host, so that hosts need not reach each other by `ssh`.',
    }
  - {
      name: OMPI_MCA_rmaps_base_mapping_policy,
      type: mca-map-by,
      description: 'How ranks are laid out, as `--map-by` sets.',
    }
  - {
      name: OMPI_MCA_rmaps_base_ranking_policy,
      type: mca-rank-by,
      description: 'How ranks are numbered, as `--rank-by` sets.',
    }
  - {
      name: OMPI_MCA_hwloc_base_binding_policy,
      type: mca-bind-to,
      description: 'What each rank is bound to, as `--bind-to` sets.',
    }
  - { name: OMPI_MCA_rmaps_base_oversubscribe, description: 'Allows more ranks than slots, as `--oversubscribe` does.' }
  - {
      name: OMPI_MCA_hwloc_base_use_hwthreads_as_cpus,
      description: Counts each hardware thread as a CPU instead of each core.,
    }
  - { name: OMPI_MCA_hwloc_base_cpu_list, description: The only CPUs that ranks may be bound to. }
  - { name: OMPI_MCA_hwloc_base_report_bindings, description: "Prints each rank's CPUs, as `--report-bindings` does." }
  - { name: OMPI_MCA_orte_default_hostfile, description: 'The hostfile, when the command names none.' }
  - { name: OMPI_MCA_rmaps_rank_file_path, description: 'The rankfile, as `--rankfile` names.' }
  - {
      name: PRTE_MCA_rmaps_default_mapping_policy,
      type: mca-map-by,
      description: 'How ranks are laid out, as `--map-by` sets. `:oversubscribe` allows more ranks than slots.',
    }
  - {
      name: PRTE_MCA_rmaps_default_ranking_policy,
      type: mca-rank-by,
      description: 'How ranks are numbered, as `--rank-by` sets.',
    }
  - {
      name: PRTE_MCA_hwloc_default_binding_policy,
      type: mca-bind-to,
      description: 'What each rank is bound to, as `--bind-to` sets.',
    }
  - {
      name: PRTE_MCA_bindto,
      type: mca-bind-to,
      description: The short name of `hwloc_default_binding_policy`. It does not work through `--mca`.,
    }
  - { name: PRTE_MCA_hwloc_default_cpu_list, description: The only CPUs that ranks may be bound to. }
  - { name: PRTE_MCA_prte_default_hostfile, description: 'The hostfile, when the command names none.' }
  - { name: PRTE_MCA_plm_ssh_agent, description: The program that starts the launcher's daemon on other hosts. }
  - { name: PRTE_MCA_plm_ssh_args, description: Further words for `ssh`. }
  # Slurm's PMIx plug-in and other MPIs read these too.
  - &pmix
    name: PMIX_MCA_gds
    description: Where PMIx keeps the job's data. `hash` avoids shared memory, which helps in containers.
    type: mca-components
    dialects: [openmpi@5.0, openmpi@4.1, hypermpi@1.3, intelmpi@2021, mpich@5.0]
  - { <<: *pmix, name: PMIX_MCA_psec, description: How PMIx checks who connects to it. }
  - { <<: *pmix, name: PMIX_MCA_ptl, description: How ranks reach the PMIx server. }
  - { name: OMPI_ALLOW_RUN_AS_ROOT, description: 'With `OMPI_ALLOW_RUN_AS_ROOT_CONFIRM`, 1 lets root start jobs.' }
  - { name: OMPI_ALLOW_RUN_AS_ROOT_CONFIRM, description: 'With `OMPI_ALLOW_RUN_AS_ROOT`, 1 lets root start jobs.' }
