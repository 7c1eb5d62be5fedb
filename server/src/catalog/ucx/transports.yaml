# The names of UCX_TLS. `reach` is how far a name can carry messages between ranks: within a node, or over a network.
# One without it only helps another transport.
self: { meaning: Messages from a rank to itself. }
shm: { reach: node, meaning: 'Every shared-memory transport: posix, sysv, xpmem, knem and cma.' }
sm: { reach: node, meaning: The same as shm. }
mm: { reach: node, meaning: 'The mapped-memory part of shm: posix, sysv and xpmem.' }
posix: { reach: node, meaning: POSIX shared memory. }
sysv: { reach: node, meaning: System V shared memory. }
xpmem: { reach: node, meaning: Maps another rank's memory through the XPMEM kernel module. }
knem: { meaning: Copies large messages inside a node through the KNEM kernel module. }
cma: { meaning: Copies large messages inside a node straight from process to process. }
tcp: { reach: network, meaning: 'TCP sockets: slow, but they work on any network.' }
ib: { reach: network, meaning: Every InfiniBand and RoCE transport. }
rc:
  {
    reach: network,
    meaning: 'Reliable connections, accelerated where the card allows. Fast, but memory grows with the peers.',
  }
rc_x: { reach: network, meaning: Reliable connections through the accelerated mlx5 driver. Suits small jobs. }
rc_v: { reach: network, meaning: 'Reliable connections through plain verbs, on any RDMA card.' }
ud: { reach: network, meaning: 'Datagrams, accelerated where the card allows. The choice for Kunpeng RoCE cards.' }
ud_x: { reach: network, meaning: Datagrams through the accelerated mlx5 driver. Needs little memory in large jobs. }
ud_v: { reach: network, meaning: 'Datagrams through plain verbs, on any RDMA card.' }
dc: { reach: network, meaning: 'Connections made on demand, on mlx5 cards. Suits large jobs.' }
dc_x: { reach: network, meaning: The same as dc. }
rc_verbs: { reach: network, meaning: The transport behind rc_v. }
rc_mlx5: { reach: network, meaning: The transport behind rc_x. }
ud_verbs: { reach: network, meaning: The transport behind ud_v. }
ud_mlx5: { reach: network, meaning: The transport behind ud_x. }
dc_mlx5: { reach: network, meaning: The transport behind dc. }
srd: { reach: network, meaning: Reliable datagrams on Amazon's EFA cards. }
rc_gda: { meaning: Reliable connections that a GPU drives itself. }
gga: { meaning: The copy engine of BlueField cards. }
gga_mlx5: { meaning: The transport behind gga. }
ugni: { reach: network, meaning: Every transport of Cray's Gemini and Aries networks. }
ugni_smsg: { reach: network, meaning: Short messages on those Cray networks. }
ugni_udt: { reach: network, meaning: Datagrams on those Cray networks. }
ugni_rdma: { meaning: Remote memory access on those Cray networks. }
cuda: { meaning: 'Every transport for NVIDIA GPU memory: cuda_copy, cuda_ipc and gdr_copy.' }
cuda_copy: { meaning: Copies between host and NVIDIA GPU memory. }
cuda_ipc: { meaning: Copies between the NVIDIA GPUs of a node. }
gdr_copy: { meaning: Small copies to and from NVIDIA GPU memory through GDRCopy. }
rocm: { meaning: 'Every transport for AMD GPU memory: rocm_copy, rocm_ipc and rocm_gdr.' }
rocm_copy: { meaning: Copies between host and AMD GPU memory. }
rocm_ipc: { meaning: Copies between the AMD GPUs of a node. }
rocm_gdr: { meaning: Small direct copies to and from AMD GPU memory. }
ze: { meaning: 'Every transport for Intel GPU memory: ze_copy, ze_ipc and ze_gdr.' }
ze_copy: { meaning: Copies between host and Intel GPU memory. }
ze_ipc: { meaning: Copies between the Intel GPUs of a node. }
ze_gdr: { meaning: Small direct copies to and from Intel GPU memory. }
gaudi: { meaning: Direct access to the memory of Gaudi accelerators. }
gaudi_gdr: { meaning: The transport behind gaudi. }
rdmacm: { meaning: Connection set-up through the RDMA connection manager. Old releases only. }
sockcm: { meaning: Connection set-up through sockets. Old releases only. }
rc_f:
  reach: network
  meaning: Reliable connections that move to another port when one fails. Huawei's UCX only; needs `UCX_MAX_EAGER_RAILS` of 2 or more, and `UCX_LOCAL_CONN_SAME_DEV=y`.
sdma: { meaning: Copies through Kunpeng's DMA engine. Huawei's UCX only; needs posix or sysv beside it. }
