# The NCCL variables that people set. nccl-names.yaml lists the rest. Defaults are those of 2.30.
defaults:
  library: nccl
  source: https://docs.nvidia.com/deeplearning/nccl/user-guide/docs/env.html
  type: nccl-integer
  allowEmpty: true
shared:
  - &ignored { severity: warning, consequence: NCCL ignores the setting }
  - &only-one
    min: 0
    max: 1
    default: 0
    outOfRange: { severity: warning, consequence: NCCL takes every number but 1 for 0 }
  - &distance
    type: nccl-distance
    syntax: One of these words, in capitals, or an old number from 0 for `LOC` to 4 for `SYS`.
    values:
      LOC: Never.
      NVL: Over NVLink.
      PIX: Under one PCI switch.
      PXB: Across several PCI switches.
      PHB: Inside one NUMA node, through its CPU.
      SYS: Between NUMA nodes too.
      NVB: Over NVLink, by way of another GPU.
      C2C: Over the link between a GPU and its CPU.
      P2C: Over that link, and then PCI.
      PXN: Over NVLink to a GPU that is near the network card.
      XGMI: Over AMD's links between GPUs. Only in RCCL.
    defaultNote: NCCL chooses by the hardware.
    badValue: *ignored
  - &selection
    type: nccl-selection
    syntax: Words with commas between, or `^` and those to leave out. From 2.24, `;collective:words` may follow, in quotes.
    ignoreCase: true
    defaultNote: NCCL chooses for each call.
    badValue: { severity: warning, consequence: 'NCCL 2.24 and later fail to start, and earlier releases skip it' }
  - &family
    type: enum
    values: { AF_INET: IPv4., AF_INET6: IPv6. }
    badValue: *ignored
parameters:
  # Logging
  - name: NCCL_DEBUG
    description: How much NCCL logs.
    type: nccl-log-level
    values:
      VERSION: Only its version.
      WARN: The reason for each failure.
      INFO: Also the devices, networks and settings that it chose.
      ABORT: Much as `INFO`.
      TRACE: Also each call.
    ignoreCase: true
    defaultNote: It logs nothing.
    badValue: { severity: warning, consequence: NCCL logs nothing }
    related: [NCCL_DEBUG_SUBSYS, NCCL_DEBUG_FILE]
  - name: NCCL_DEBUG_SUBSYS
    description: The parts of NCCL that log at the `INFO` level.
    type: nccl-subsystems
    syntax: Words with commas between, or `^` and those to leave out.
    values:
      ALL: Every part.
      INIT: Start-up.
      ENV: The settings that it read.
      BOOTSTRAP: How the ranks find each other.
      COLL: Collective calls.
      P2P: Transfers from GPU to GPU.
      SHM: Shared memory.
      NET: The network.
      GRAPH: The topology, and the search for rings and trees.
      TUNING: The choice of algorithm and protocol.
      ALLOC: Memory on the GPU.
      ALLOC_HOST: Memory on the host.
      CALL: Calls of its functions.
      PROXY: The threads that drive the network.
      NVLS: Reductions in the NVSwitch.
      REG: Buffer registration.
      PROFILE: Timings.
      RAS: Health monitoring.
      DESTROY: The end of a communicator.
    ignoreCase: true
    default: INIT,BOOTSTRAP,ENV
    examples: ['INIT,NET,GRAPH', ^ALLOC]
    badValue: { severity: warning, consequence: 'NCCL skips it, and the newest releases the whole list' }
    related: [NCCL_DEBUG]
  - name: NCCL_DEBUG_FILE
    description: The file that takes the log in place of standard output. `%h` stands for the host, and `%p` for the process id.
    type: text
    examples: [nccl.%h.%p.log]
    related: [NCCL_DEBUG]

  # Choosing the network
  - name: NCCL_NET
    description: The one network that NCCL may use. It fails to start if that is missing.
    type: text
    syntax: A built-in network, or the name that a plugin gives itself.
    values: { IB: InfiniBand or RoCE., Socket: TCP sockets. }
    ignoreCase: true
    related: [NCCL_NET_PLUGIN]
  - name: NCCL_NET_PLUGIN
    description: The network plugin to load, as a library's name or the `x` of `libnccl-net-x.so`.
    type: text
    values: { none: Only the built-in networks. }
    defaultNote: '`libnccl-net.so`, if it is found.'
    related: [NCCL_NET]
  - name: NCCL_SOCKET_IFNAME
    description: The IP interfaces over which the ranks find each other, and send data if they use sockets.
    type: text
    syntax: Starts of names, with commas between. A leading `^` leaves them out, and a leading `=` asks for whole names.
    defaultNote: The `ib` interfaces, else any but `lo` and `docker`.
    examples: [eth, '=ib0', '^lo,docker']
  - { <<: *family, name: NCCL_SOCKET_FAMILY, description: Keeps sockets to one version of IP. }
  - name: NCCL_SOCKET_NTHREADS
    description: The helper threads of each socket connection.
    max: 16
    outOfRange: { severity: warning, consequence: NCCL uses 16 }
    defaultNote: 1, or more on some clouds.
    related: [NCCL_NSOCKS_PERTHREAD]
  - name: NCCL_NSOCKS_PERTHREAD
    description: The sockets of each helper thread. A connection gets at most 64 in all.
    max: 64
    outOfRange: { severity: warning, consequence: NCCL opens at most 64 sockets for a connection }
    defaultNote: 1, or 8 on AWS.
    related: [NCCL_SOCKET_NTHREADS]
  - name: NCCL_CROSS_NIC
    description: Whether a ring or a tree may use different network cards on different nodes.
    values: { 0: 'No, which suits a switch for each rail.', 1: Yes., 2: Only where that is faster. }
    default: 2

  # InfiniBand and RoCE
  - name: NCCL_IB_DISABLE
    description: Turns the built-in InfiniBand and RoCE transport off, which leaves a plugin or sockets.
    values: { 0: It may be used., 1: It is off. }
    default: 0
  - name: NCCL_IB_HCA
    description: The InfiniBand or RoCE cards to use. `mlx5_1` also matches `mlx5_10`, unless the list starts with `=`.
    type: text
    syntax: '`card` or `card:port`, with commas between. A leading `^` leaves them out.'
    examples: [mlx5, '=mlx5_0:1,mlx5_1:1', ^=mlx5_2]
  - name: NCCL_IB_GID_INDEX
    description: The entry of the port's address table that RoCE uses, as `show_gids` numbers them.
    defaultNote: NCCL chooses.
    examples: [3]
  - name: NCCL_IB_TIMEOUT
    description: How long a card waits for an answer, as the n of 4.096 µs × 2ⁿ. 20 is 4.3 s, and 0 or more than 31 is forever.
    default: 20
    related: [NCCL_IB_RETRY_CNT]
  - name: NCCL_IB_RETRY_CNT
    description: How often a card sends again after a timeout.
    min: 0
    max: 7
    outOfRange: { severity: info, consequence: 'NCCL passes it on, but InfiniBand allows at most 7 retries' }
    default: 7
    related: [NCCL_IB_TIMEOUT]
  - { name: NCCL_IB_SL, description: The InfiniBand service level., default: 0 }
  - {
      name: NCCL_IB_TC,
      description: 'The traffic class. On RoCE, four times the DSCP value, plus the ECN bits.',
      default: 0,
    }
  - name: NCCL_IB_QPS_PER_CONNECTION
    description: The queue pairs between two ranks. Several spread the traffic over more routes.
    default: 1
    advised: { min: 1, max: 128 }
    related: [NCCL_IB_SPLIT_DATA_ON_QPS]
  - name: NCCL_IB_SPLIT_DATA_ON_QPS
    description: How messages share a connection's queue pairs.
    values: { 0: They take turns., 1: Each is split over all of them. }
    default: 0
    related: [NCCL_IB_QPS_PER_CONNECTION]
  - name: NCCL_IB_PCI_RELAXED_ORDERING
    description: Lets the card's PCI writes overtake each other, which matters most in virtual machines.
    values: { 0: Off., 1: Required., 2: On where the card can. }
    default: 2
  - name: NCCL_IB_ADAPTIVE_ROUTING
    description: Sends large messages in a way that lets the switches route them adaptively.
    values: &switch { 0: Off., 1: On. }
    defaultNote: On for InfiniBand, and off for RoCE.
  - name: NCCL_IB_MERGE_NICS
    description: Treats the two ports of a card as one device.
    values: *switch
    default: 1
  - <<: *distance
    name: NCCL_NET_GDR_LEVEL
    description: How far a GPU may be from a network card that reads and writes its memory directly (GPUDirect RDMA).
    related: [NCCL_NET_GDR_READ]
  - name: NCCL_NET_GDR_READ
    description: Uses GPUDirect RDMA for sending too.
    values: *switch
    defaultNote: On where the GPUs have NVLink.
    related: [NCCL_NET_GDR_LEVEL]
  - <<: *only-one
    name: NCCL_COLLNET_ENABLE
    description: Lets a plugin run reductions in the network, as SHARP does.
    values: *switch

  # Inside a node
  - <<: *only-one
    name: NCCL_P2P_DISABLE
    description: Turns direct transfers between a node's GPUs off, over NVLink as well as PCI.
    values: { 0: They may be used., 1: They are off. }
    related: [NCCL_P2P_LEVEL]
  - <<: *distance
    name: NCCL_P2P_LEVEL
    description: How far apart two GPUs may be for direct transfers.
    related: [NCCL_P2P_DISABLE]
  - <<: *only-one
    name: NCCL_SHM_DISABLE
    description: Turns shared memory off, so that GPUs with no direct path use the network.
    values: { 0: It may be used., 1: It is off. }
  - name: NCCL_PXN_DISABLE
    description: Keeps a GPU from reaching the network through another GPU's card (PXN).
    values: { 0: It may., 1: It may not. }
    default: 0
    related: [NCCL_P2P_PXN_LEVEL]
  - name: NCCL_P2P_PXN_LEVEL
    description: When sends and receives go through another GPU's card.
    values: { 0: Never., 1: When no PCI switch leads to the right card., 2: Always. }
    default: 2
    related: [NCCL_PXN_DISABLE]
  - name: NCCL_NVLS_ENABLE
    description: Runs reductions in the NVSwitch (NVLink SHARP).
    values: { 0: Off., 1: On., 2: On where the hardware can. }
    default: 2
  - name: NCCL_MNNVL_ENABLE
    description: Uses NVLink between nodes.
    values: { 0: Off., 1: Required., 2: On where the hardware can. }
    default: 2
  - name: NCCL_CUMEM_ENABLE
    description: Allocates memory with CUDA's `cuMem` functions.
    values: *switch
    defaultNote: On where the driver can.
  - name: NCCL_IGNORE_CPU_AFFINITY
    description: Which CPUs NCCL's own threads run on.
    values:
      { 0: Those of the rank's mask that are near its GPU., 1: 'All that are near its GPU, whatever the pinning.' }
    default: 0
  - {
      name: NCCL_TOPO_FILE,
      type: text,
      description: "An XML file that describes the node's PCI tree, where a virtual machine hides it.",
    }
  - { name: NCCL_TOPO_DUMP_FILE, type: text, description: The file where NCCL writes the topology that it found. }

  # Tuning
  - <<: *selection
    name: NCCL_ALGO
    description: The algorithms that NCCL may choose from.
    values:
      Ring: The most bandwidth, with a latency that grows with each rank.
      Tree: A low latency across many nodes.
      CollNetDirect: Reduces in the network, with each GPU sending to the card.
      CollNetChain: Reduces in the network, after a chain inside the node.
      NVLS: Reduces in the NVSwitch.
      NVLSTree: Reduces in the NVSwitch, with a tree between nodes.
      PAT: Aggregated trees, for AllGather and ReduceScatter.
    examples: [Ring, ^NVLS, 'ring;allreduce:tree']
    related: [NCCL_PROTO]
  - <<: *selection
    name: NCCL_PROTO
    description: The protocols that NCCL may choose from.
    values:
      Simple: For large messages.
      LL: The lowest latency, at half the bandwidth.
      LL128: A low latency at nearly full bandwidth. It can corrupt data on hardware that does not support it.
    examples: [Simple, ^LL128]
    related: [NCCL_ALGO]
  - {
      name: NCCL_TUNER_PLUGIN,
      type: text,
      description: The plugin that chooses algorithms and protocols in NCCL's place.,
    }
  - { name: NCCL_BUFFSIZE, description: The buffer of each connection between two GPUs., unit: bytes, default: 4194304 }
  - name: NCCL_P2P_NET_CHUNKSIZE
    description: The pieces in which sends and receives cross the network.
    unit: bytes
    default: 131072
  - name: NCCL_MIN_NCHANNELS
    description: The fewest channels. More of them can move more data, and take more of the GPU.
    related: [NCCL_MAX_NCHANNELS, NCCL_MIN_CTAS]
  - name: NCCL_MAX_NCHANNELS
    description: The most channels. Fewer leave more of the GPU to the program.
    related: [NCCL_MIN_NCHANNELS, NCCL_MAX_CTAS]
  - {
      name: NCCL_NCHANNELS_PER_NET_PEER,
      description: The channels for sends and receives with each rank on another node.,
    }
  - name: NCCL_LAUNCH_MODE
    description: How a process with several GPUs starts NCCL's kernels.
    type: enum
    values: { PARALLEL: Each on its own., GROUP: 'Together, which is deprecated.' }
    ignoreCase: true
    default: PARALLEL
    badValue: *ignored
  - name: NCCL_TREE_THRESHOLD
    description: The size below which NCCL 2.4 uses a tree. Later releases ignore it, and take `NCCL_ALGO`.
    unit: bytes
    versions: Only 2.4.
    related: [NCCL_ALGO]
  - name: NCCL_LL_THRESHOLD
    description: The size below which old releases use the low-latency protocol. Later ones ignore it, and take `NCCL_PROTO`.
    unit: bytes
    versions: Up to 2.4.
    related: [NCCL_PROTO]
