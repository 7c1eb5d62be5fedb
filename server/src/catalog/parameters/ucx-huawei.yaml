# What Huawei's UCX adds to the stock one.
defaults:
  library: ucx
  source: https://github.com/kunpengcompute/hmpi/blob/master/docs/zh/HyperMPI_development_guide.md
  badValue: { severity: error, consequence: UCX does not start }
  outOfRange: { severity: warning, consequence: Huawei documents no such value }
parameters:
  - name: UCX_UD_VERBS_MIN_PENDING_TICK
    description: A pause at least this long is taken for a suspension by the scheduler, so that the ud_verbs transport reports no false timeout.
    type: ucx-time
    default: '3s'
    examples: ['2s']
    versions: Huawei's UCX only
  - name: UCX_UD_MLX5_MIN_PENDING_TICK
    description: A pause at least this long is taken for a suspension by the scheduler, so that the ud_mlx5 transport reports no false timeout.
    type: ucx-time
    default: '3s'
    examples: ['2s']
    versions: Huawei's UCX only
  - name: UCX_MIN_PENDING_TIME
    description: A pause at least this long is taken for a suspension by the scheduler, so that the watch on requests reports no false timeout.
    type: ucx-time
    default: '3s'
    examples: ['2s']
    versions: Huawei's UCX only
  - name: UCX_REQ_TIMEOUT
    description: A point-to-point request that is unfinished after this long raises an alarm. Stock UCX reports the variable as unused.
    type: ucx-time
    default: '600s'
    examples: ['100s']
    versions: Huawei's UCX only
    related: [UCX_MIN_PENDING_TIME]
  - name: UCX_LOCAL_CONN_SAME_DEV
    description: Connects the ranks of one node through the card of the same name, instead of the nearest one.
    type: ucx-bool
    default: n
    advised: { note: '`y` with the transport `rc_f`.' }
    versions: Huawei's UCX only
    related: [UCX_TLS]
  - name: UCX_MAX_AUX_RAILS
    description: How many ports are used to set connections up.
    type: ucx-unsigned
    min: 1
    max: 4
    default: 1
    advised: { note: '2 with the transport `rc_f`.' }
    versions: Huawei's UCX only
    related: [UCX_TLS]
  - name: UCX_AUX_TIMEOUT
    description: The time allowed for setting a connection up over several ports.
    type: ucx-time
    default: '20s'
    versions: Huawei's UCX only
  - name: UCX_SDMA_SHARED_CHANNEL_MODE
    description: Whether ranks share SDMA channels, or each has its own.
    type: ucx-bool
    default: y
    versions: Huawei's UCX only, 25.0 and later
