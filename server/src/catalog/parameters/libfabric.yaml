defaults:
  library: libfabric
  source: https://ofiwg.github.io/libfabric/main/man/fabric.7.html
parameters:
  - &provider
    name: FI_PROVIDER
    description: The network that libfabric uses. Under Intel MPI, one that is unknown or has no hardware aborts `MPI_Init`.
    type: fabric-providers
    syntax: Names with commas between, or layered as `verbs;ofi_rxm` in quotes. A leading `^` leaves them out.
    values:
      mlx: InfiniBand, through UCX.
      verbs: InfiniBand and RoCE, through plain verbs.
      psm2: Omni-Path.
      psm3: Ethernet and other networks, through Intel's PSM3.
      efa: Amazon's EFA cards.
      tcp: TCP sockets, on any network.
      shm: Shared memory, inside one node.
      ofi_rxm: A layer that makes verbs or tcp fit for MPI.
      ofi_rxd: A layer that makes datagrams reliable.
      cxi: HPE Slingshot. A site's own build.
      opx: Omni-Path Express. A site's own build.
      ucx: UCX. A site's own build.
      udp: UDP sockets. A site's own build.
      sockets: The old TCP provider, which recent Intel MPI releases lack.
    ignoreCase: true
    defaultNote: The best one that has hardware.
    examples: [mlx, 'verbs;ofi_rxm', ^tcp]
    badValue: { severity: error, consequence: 'With no such provider, `MPI_Init` aborts' }
    related: [I_MPI_FABRICS, I_MPI_OFI_PROVIDER]
  - <<: *provider
    name: I_MPI_OFI_PROVIDER
    library: intelmpi
    description: The network that Intel MPI asks libfabric for, as `FI_PROVIDER` sets.
    related: [I_MPI_FABRICS, FI_PROVIDER]
  - { name: FI_PROVIDER_PATH, description: The folder where libfabric looks for providers. }
  - { name: FI_TCP_IFACE, description: The network interface of the tcp provider., related: [FI_PROVIDER] }
  - { name: FI_VERBS_IFACE, description: The network interface of the verbs provider., related: [FI_PROVIDER] }
  - { name: FI_SOCKETS_IFACE, description: The network interface of the sockets provider., related: [FI_PROVIDER] }
  - &efa-switch
    name: FI_EFA_FORK_SAFE
    description: Lets a program on Amazon's EFA cards call `fork` safely.
    type: enum
    values: { 1: On., 0: Off., 'yes': null, 'no': null, 'true': null, 'false': null, 'on': null, 'off': null }
    ignoreCase: true
    allowEmpty: true
    badValue: { severity: warning, consequence: libfabric does not take it for a switch }
    source: https://ofiwg.github.io/libfabric/main/man/fi_efa.7.html
  - <<: *efa-switch
    name: FI_EFA_USE_DEVICE_RDMA
    description: Moves large messages with the EFA card's own RDMA.
  - name: FI_LOG_LEVEL
    description: How much libfabric logs.
    values: { warn: null, trace: null, info: null, debug: null }
