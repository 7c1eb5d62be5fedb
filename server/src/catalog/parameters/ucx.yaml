# The UCX variables that people set. Each record adds to the one in ../generated/ucx.yaml.
parameters:
  - name: UCX_TLS
    description: The transports that UCX may use. Their order does not matter.
    type: ucx-transports
    syntax: '`all`, or names in lower case with commas between, such as `shm`, `rc`, `ud`, `rc_x`, `ud_x`, `dc_x` and `tcp`. A leading `^` leaves them out.'
    examples: ['shm,rc_x,ud_x', 'shm,ud_x', 'shm,dc_x', 'mm,rc_x,ud_x', ^tcp]
    advised:
      note: >-
        `all` is not always the fastest, so time the examples. A small job can leave it unset or use `rc_x,shm`. Huawei
        advises `shm,ud_x` on Mellanox cards, `shm,ud` on Kunpeng RoCE cards, and `sm,rc_v` for a fast start.
    discrepancy: Huawei's tuning page forbids `shm` together with `mm`. UCX accepts the pair, but `mm` then adds nothing.
    related: [UCX_NET_DEVICES, OMPI_MCA_pml]
  - name: UCX_NET_DEVICES
    description: The network devices that UCX may use. `ucx_info -d` lists them. One that is missing draws a warning, and the job runs on the rest.
    syntax: '`all`, or RDMA ports such as `mlx5_0:1` and, for TCP, interfaces such as `eth0`, with commas between.'
    examples: ['mlx5_0:1', 'mlx5_0:1,mlx5_1:1', eth0]
    related: [UCX_TLS, UCX_MAX_RNDV_RAILS]
  - { name: UCX_SHM_DEVICES, description: The shared-memory devices that UCX may use. }
  - { name: UCX_ACC_DEVICES, description: The accelerators that UCX may use. }
  - { name: UCX_SELF_DEVICES, description: The devices that carry a rank's messages to itself. }
  - name: UCX_RNDV_THRESH
    description: From this size on, a sender waits for the receiver, and the data then moves without a copy (rendezvous).
    syntax: A size. From UCX 1.17 also one for inside a node and one for between nodes, as `intra:8k,inter:64k`.
    values: { intra: Inside a node., inter: Between nodes. }
    examples: [8k, 'intra:8k,inter:64k']
    related: [UCX_ZCOPY_THRESH, UCX_RNDV_SCHEME]
  - name: UCX_ZCOPY_THRESH
    description: From this size on, data is sent straight from the program's buffer instead of being copied first.
    examples: [16k]
    related: [UCX_RNDV_THRESH]
  - {
      name: UCX_BCOPY_THRESH,
      description: "From this size on, data goes through a buffer instead of inside the packet's header.",
    }
  - name: UCX_RNDV_SCHEME
    description: How the data of a large message moves once both sides are ready.
    values:
      auto: UCX chooses.
      get_zcopy: The receiver reads it.
      put_zcopy: The sender writes it.
      get_ppln: The receiver reads it in pipelined pieces.
      put_ppln: The sender writes it in pipelined pieces.
      am: It is sent as ordinary messages.
      rkey_ptr: The receiver maps the sender's memory.
    related: [UCX_RNDV_THRESH]
  - {
      name: UCX_MAX_RNDV_RAILS,
      description: The most network ports that one large message is split over.,
      related: [UCX_NET_DEVICES],
    }
  - {
      name: UCX_MAX_EAGER_RAILS,
      description: The most network ports that small messages use at once.,
      related: [UCX_NET_DEVICES],
    }
  - {
      name: UCX_MEMTYPE_CACHE,
      description: Whether UCX remembers which buffers are in GPU memory. Often turned off when it takes a GPU buffer for host memory.,
    }
  - {
      name: UCX_UNIFIED_MODE,
      description: 'Promises that all nodes have the same devices, which lets UCX exchange less at start-up.',
    }
  - {
      name: UCX_WARN_UNUSED_ENV_VARS,
      description: 'Whether UCX reports `UCX_*` variables that nothing read. It also reports valid ones for hardware that the node lacks.',
    }
  - name: UCX_LOG_LEVEL
    description: The least severe message that UCX prints. `info` shows the transports in use.
    badValue: { severity: error, consequence: UCX rejects it with an error message }
  - {
      name: UCX_LOG_FILE,
      description: 'The file that UCX logs to. `%h` stands for the host, and `%p` for the process.',
    }
  - { name: UCX_HANDLE_ERRORS, description: 'What UCX does when the program crashes, such as printing a backtrace.' }
  - {
      name: UCX_ERROR_SIGNALS,
      description: The signals that UCX takes for a crash. Empty leaves them all to the program.,
    }
  - { name: UCX_KEEPALIVE_INTERVAL, description: The time between checks that a peer is still there. }
  - { name: UCX_PROTO_ENABLE, description: Whether UCX chooses protocols with its newer logic. }
  - { name: UCX_PROTO_INFO, description: Prints which protocol serves each message size. }
  - {
      name: UCX_MEM_EVENTS,
      description: Whether UCX watches the program's memory calls in order to keep registrations.,
    }
  - {
      name: UCX_POSIX_USE_PROC_LINK,
      description: 'Whether shared memory is opened through /proc. Containers with separate namespaces need `n`.',
    }
  - {
      name: UCX_IB_GID_INDEX,
      description: "Which of a port's addresses is used. On RoCE it also decides the protocol's version.",
      examples: [3],
    }
  - {
      name: UCX_IB_TRAFFIC_CLASS,
      description: 'The traffic class of packets, by which RoCE switches choose a priority.',
      examples: [105],
    }
  - {
      name: UCX_IB_SL,
      description: 'The InfiniBand service level, which selects a lane and may turn on adaptive routing.',
    }
  - { name: UCX_IB_PKEY, description: The InfiniBand partition that traffic uses. }
  - { name: UCX_IB_ADDR_TYPE, description: The kind of address that InfiniBand peers exchange. }
  - { name: UCX_IB_GPU_DIRECT_RDMA, description: Whether the network card reads and writes GPU memory directly. }
  - {
      name: UCX_IB_PCI_RELAXED_ORDERING,
      description: 'Lets the card reorder its PCIe writes, which is faster on some processors.',
    }
  - { name: UCX_IB_MLX5_DEVX, description: Whether mlx5 cards are driven through their direct interface. }
  - {
      name: UCX_RC_TIMEOUT,
      description: How long a reliable connection waits for an acknowledgement before it sends again.,
      related: [UCX_RC_RETRY_COUNT],
    }
  - {
      name: UCX_RC_RETRY_COUNT,
      description: How many times a reliable connection sends again before it fails.,
      related: [UCX_RC_TIMEOUT],
    }
  - { name: UCX_UD_TIMEOUT, description: How long a datagram peer may stay silent before it counts as failed. }
  - { name: UCX_TCP_PORT_RANGE, description: 'The ports that the TCP transport may listen on, as `low-high`.' }
  - { name: UCX_TCP_CM_REUSEADDR, description: Lets a listener take a port that a finished job has just left. }
