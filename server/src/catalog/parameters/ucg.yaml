# Hyper MPI's collectives (UCG).
defaults:
  library: ucg
  source: https://github.com/kunpengcompute/hmpi/blob/master/docs/zh/HyperMPI_development_guide.md
  badValue: { severity: error, consequence: 'UCG does not start, so the job loses the collectives of Hyper MPI' }
  outOfRange: { severity: warning, consequence: Huawei documents no such value }
shared:
  - &plan
    type: ucg-plan
    syntax: >-
      `I:id`, then optionally `S:score` and `R:start-end` in bytes. Entries may follow one another. For each call, the
      one with the highest score that covers the size is tried. When its preconditions fail, the next runs in silence.
    defaultNote: Hyper MPI chooses from the message size, the ranks per node and the node count.
  - &degree
    type: ucx-integer
    min: 2
    syntax: A whole number of 2 or more. One above the size of the group acts as that size.
    outOfRange: { severity: warning, consequence: Hyper MPI uses 2 instead }
parameters:
  - name: UCG_PLANC_UCX_ALLREDUCE_FANOUT_INTER_DEGREE
    <<: *degree
    description: The radix of the tree that spreads the result of an Allreduce between nodes.
    default: 8
    examples: [8]
    advised: { min: 2, max: nodes }
    related: [UCG_PLANC_UCX_ALLREDUCE_ATTR]
    algorithms: { allreduce: [7, 8] }
    documentedAlgorithms: { allreduce: [5, 6, 7, 8] }
    discrepancy: Huawei's page lists algorithms 5 to 8, but 5 and 6 use recursive doubling between nodes and never read it.
  - name: UCG_PLANC_UCX_ALLREDUCE_FANOUT_INTRA_DEGREE
    <<: *degree
    description: The radix of the tree that spreads the result of an Allreduce inside a node.
    default: 2
    examples: [2]
    advised: { min: 2, max: ranks }
    related: [UCG_PLANC_UCX_ALLREDUCE_ATTR]
    algorithms: { allreduce: [5, 6, 7, 8] }
    documentedAlgorithms: { allreduce: [7, 8] }
    discrepancy: Huawei's page lists only algorithms 7 and 8, but 5 and 6 read it too. It also gives 8 as the default, where every release has 2.
  - name: UCG_PLANC_UCX_ALLREDUCE_FANIN_INTER_DEGREE
    <<: *degree
    description: The radix of the tree that collects the contributions to an Allreduce between nodes.
    default: 8
    examples: [8]
    advised: { min: 2, max: nodes }
    related: [UCG_PLANC_UCX_ALLREDUCE_ATTR]
    algorithms: { allreduce: [7, 8] }
    documentedAlgorithms: { allreduce: [5, 6, 7, 8] }
    discrepancy: Huawei's page lists algorithms 5 to 8, but 5 and 6 use recursive doubling between nodes and never read it.
  - name: UCG_PLANC_UCX_ALLREDUCE_FANIN_INTRA_DEGREE
    <<: *degree
    description: The radix of the tree that collects the contributions to an Allreduce inside a node.
    default: 4
    examples: [4]
    advised: { min: 2, max: ranks }
    related: [UCG_PLANC_UCX_ALLREDUCE_ATTR]
    algorithms: { allreduce: [5, 6, 7, 8] }
    documentedAlgorithms: { allreduce: [7, 8] }
    discrepancy: Huawei's page lists only algorithms 7 and 8, but 5 and 6 read it too.
  - name: UCG_PLANC_UCX_BARRIER_FANOUT_INTER_DEGREE
    <<: *degree
    description: The radix of the tree that releases a Barrier between nodes.
    default: 8
    examples: [8]
    advised: { min: 2, max: nodes }
    related: [UCG_PLANC_UCX_BARRIER_ATTR]
    algorithms: { barrier: [6, 7] }
    documentedAlgorithms: { barrier: [4, 5, 6, 7] }
    discrepancy: Huawei's page lists algorithms 4 to 7, but 4 and 5 use recursive doubling between nodes and never read it.
  - name: UCG_PLANC_UCX_BARRIER_FANOUT_INTRA_DEGREE
    <<: *degree
    description: The radix of the tree that releases a Barrier inside a node.
    default: 2
    examples: [2]
    advised: { min: 2, max: ranks }
    related: [UCG_PLANC_UCX_BARRIER_ATTR]
    algorithms: { barrier: [4, 5, 6, 7] }
    documentedAlgorithms: { barrier: [6, 7] }
    discrepancy: Huawei's page lists only algorithms 6 and 7, but 4 and 5 read it too.
  - name: UCG_PLANC_UCX_BARRIER_FANIN_INTER_DEGREE
    <<: *degree
    description: The radix of the tree that collects the arrivals at a Barrier between nodes.
    default: 8
    examples: [8]
    advised: { min: 2, max: nodes }
    related: [UCG_PLANC_UCX_BARRIER_ATTR]
    algorithms: { barrier: [6, 7] }
    documentedAlgorithms: { barrier: [4, 5, 6, 7] }
    discrepancy: Huawei's page lists algorithms 4 to 7, but 4 and 5 use recursive doubling between nodes and never read it.
  - name: UCG_PLANC_UCX_BARRIER_FANIN_INTRA_DEGREE
    <<: *degree
    description: The radix of the tree that collects the arrivals at a Barrier inside a node.
    default: 4
    examples: [8]
    advised: { min: 2, max: ranks }
    related: [UCG_PLANC_UCX_BARRIER_ATTR]
    algorithms: { barrier: [4, 5, 6, 7] }
    documentedAlgorithms: { barrier: [6, 7] }
    discrepancy: Huawei's page lists only algorithms 6 and 7, but 4 and 5 read it too.
  - name: UCG_PLANC_UCX_BCAST_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Bcast`.
    examples: [I:4]
    related:
      [
        UCG_PLANC_UCX_BCAST_NA_KNTREE_INTER_DEGREE,
        UCG_PLANC_UCX_BCAST_NA_KNTREE_INTRA_DEGREE,
        UCG_PLANC_UCX_PLANM,
        UCG_PLANC_UCX_BCAST_ESBT_BLOCKS,
        UCG_PLANC_UCX_BCAST_KNTREE_DEGREE,
        UCG_PLANC_UCX_BCAST_ROOT_ADJUST,
        UCG_PLANC_UCX_BCAST_MIN_SEND_BATCH,
        UCG_PLANC_UCX_BCAST_MAX_SEND_BATCH,
        UCG_PLANC_UCX_BCAST_DEFAULT_POLICY,
      ]
    discrepancy: Huawei's page gives ids 1 to 14 without a gap, but the open source implements neither 5 nor 7.
  - name: UCG_PLANC_UCX_ALLREDUCE_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Allreduce`.
    examples: [I:7, I:1S:200R:0-4096I:12S:200R:4096-]
    related:
      [
        UCG_PLANC_UCX_ALLREDUCE_FANOUT_INTER_DEGREE,
        UCG_PLANC_UCX_ALLREDUCE_FANOUT_INTRA_DEGREE,
        UCG_PLANC_UCX_ALLREDUCE_FANIN_INTER_DEGREE,
        UCG_PLANC_UCX_ALLREDUCE_FANIN_INTRA_DEGREE,
        UCG_PLANC_UCX_PLANM,
        UCG_PLANC_UCX_ALLREDUCE_NUM_NAP_GROUP,
        UCG_PLANC_UCX_REDUCE_CONSISTENCY,
        UCG_PLANC_UCX_ALLREDUCE_DEFAULT_POLICY,
      ]
    discrepancy: Huawei's page gives ids 1 to 14 without a gap, but in the open source 9 and 10 always fall back.
  - name: UCG_PLANC_UCX_BARRIER_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Barrier`.
    examples: [I:1]
    related:
      [
        UCG_PLANC_UCX_BARRIER_FANOUT_INTER_DEGREE,
        UCG_PLANC_UCX_BARRIER_FANOUT_INTRA_DEGREE,
        UCG_PLANC_UCX_BARRIER_FANIN_INTER_DEGREE,
        UCG_PLANC_UCX_BARRIER_FANIN_INTRA_DEGREE,
        UCG_PLANC_UCX_PLANM,
        UCG_PLANC_UCX_BARRIER_NUM_NAP_GROUP,
      ]
    discrepancy: Huawei's page gives ids 1 to 10 without a gap, but in the open source 8 and 9 always fall back.
  - name: UCG_PLANC_UCX_ALLTOALLV_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Alltoallv`.
    defaultNote: Algorithm 1.
    examples: [I:1]
    related:
      [
        UCG_PLANC_UCX_PLANM,
        UCG_PLANC_UCX_ALLTOALLV_MIN_SEND_BATCH,
        UCG_PLANC_UCX_ALLTOALLV_MAX_SEND_BATCH,
        UCG_PLANC_UCX_ALLTOALLV_DEFAULT_POLICY,
        UCG_PLANC_UCX_ALLTOALLV_LADD_THROTTLED_FACTOR,
        UCG_PLANC_ALLTOALLV_ALGO_SELECT,
        UCG_USE_SHM_POOL,
      ]
    discrepancy: The example on Huawei's page has a blank inside the name, which makes `mpirun` fail.
  - name: UCG_PLANC_UCX_ALLGATHERV_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Allgatherv`.
    examples: [I:3]
    related: [UCG_PLANC_UCX_ALLGATHERV_DEFAULT_POLICY]
    discrepancy: The example on Huawei's page has a blank inside the name, which makes `mpirun` fail.
  - name: UCG_PLANC_UCX_SCATTERV_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Scatterv`.
    examples: [I:1]
    related:
      [
        UCG_PLANC_UCX_SCATTERV_KNTREE_DEGREE,
        UCG_PLANC_UCX_SCATTERV_MIN_SEND_BATCH,
        UCG_PLANC_UCX_SCATTERV_MAX_SEND_BATCH,
        UCG_PLANC_UCX_SCATTERV_NA_KNTREE_INTER_DEGREE,
        UCG_PLANC_UCX_SCATTERV_NA_KNTREE_INTRA_DEGREE,
      ]
    discrepancy: The example on Huawei's page has a blank inside the name, which makes `mpirun` fail.
  - name: UCG_PLANC_UCX_GATHERV_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Gatherv`.
    examples: [I:1]
    related:
      [
        UCG_PLANC_UCX_GATHERV_KNTREE_DEGREE,
        UCG_PLANC_UCX_GATHERV_NA_KNTREE_INTER_DEGREE,
        UCG_PLANC_UCX_GATHERV_NA_KNTREE_INTRA_DEGREE,
      ]
    discrepancy: Huawei's page lists it for 1.3 with one id, but the open source reads it only after 25.1. Its example has a blank inside the name, which makes `mpirun` fail.
  - name: UCG_PLANC_UCX_BCAST_NA_KNTREE_INTER_DEGREE
    <<: *degree
    description: The radix of the Bcast tree between nodes.
    default: 8
    examples: [8]
    advised: { min: 2, max: nodes }
    related: [UCG_PLANC_UCX_BCAST_ATTR]
    algorithms: { bcast: [3, 4] }
  - name: UCG_PLANC_UCX_BCAST_NA_KNTREE_INTRA_DEGREE
    <<: *degree
    description: The radix of the Bcast tree inside a node.
    default: 2
    examples: [2]
    advised: { min: 2, max: ranks }
    related: [UCG_PLANC_UCX_BCAST_ATTR]
    algorithms: { bcast: [4] }
  - name: UCG_PLANC_UCX_REDUCE_KNTREE_DEGREE
    <<: *degree
    description: The radix of the stand-alone reduce tree.
    default: 2
    examples: [2]
    advised: { min: 2, max: ranks }
    algorithms: { allreduce: [] }
    documentedAlgorithms: { allreduce: [2, 3, 5, 6, 7, 8] }
    discrepancy: "Huawei's page says that it tunes Allreduce algorithms 2, 3 and 5 to 8. In the source none of them reads it: they take the FANIN degrees, or a fixed 2."
  - name: UCG_PLANC_UCX_SCATTERV_KNTREE_DEGREE
    <<: *degree
    description: The radix of the Scatterv tree.
    default: 2
    examples: [2]
    advised: { min: 2, max: ranks }
    related: [UCG_PLANC_UCX_SCATTERV_ATTR]
    algorithms: { scatterv: [2] }
  - name: UCG_PLANC_UCX_SCATTERV_MIN_SEND_BATCH
    description: The smallest mean block for which Scatterv posts all its sends at once. Outside the two bounds it sends one at a time.
    type: ucx-size
    default: auto
    examples: [1]
    advised: { note: No more than `UCG_PLANC_UCX_SCATTERV_MAX_SEND_BATCH`. }
    related: [UCG_PLANC_UCX_SCATTERV_MAX_SEND_BATCH, UCG_PLANC_UCX_SCATTERV_ATTR]
    algorithms: { scatterv: [1] }
    discrepancy: "Huawei's page calls it an integer, but it is a size: `4K`, `inf` and `auto` work."
  - name: UCG_PLANC_UCX_SCATTERV_MAX_SEND_BATCH
    description: The largest mean block for which Scatterv posts all its sends at once. Outside the two bounds it sends one at a time.
    type: ucx-size
    default: auto
    advised: { note: No less than `UCG_PLANC_UCX_SCATTERV_MIN_SEND_BATCH`. }
    related: [UCG_PLANC_UCX_SCATTERV_MIN_SEND_BATCH, UCG_PLANC_UCX_SCATTERV_ATTR]
    algorithms: { scatterv: [1] }
    discrepancy: "Huawei's page calls it an integer, but it is a size: `4K`, `inf` and `auto` work. Its example sets the MIN variable by mistake."
  - name: UCG_PLANC_UCX_NPOLLS
    description: How many times UCX is polled for progress each time a point-to-point request is tested.
    type: ucx-unsigned
    default: 3
    examples: [3]
    advised: { note: 'Lower, down to 0, for one-sided atomic benchmarks such as osu_acc_latency.' }
  - name: UCG_PLANC_UCX_USE_OOB
    description: Whether UCG shares the connections of Open MPI's UCX layer instead of opening its own. Later releases turn it off under `MPI_THREAD_MULTIPLE`.
    type: ucx-ternary
    default: yes
    examples: [yes]
    advised: { note: '`no` for benchmarks.' }
    discrepancy: Huawei's page gives `yes` as the default. That holds from 2.3; 1.3 has `try`.
  - name: UCG_USE_MT_MUTEX
    description: The kind of lock that UCG takes when several threads call it.
    type: ucx-bool
    values:
      y: A mutex.
      n: A spin lock.
    default: n
    examples: [n]
  - name: UCG_LOG_LEVEL
    description: The least severe message that UCG prints. Each level includes those before it.
    type: enum
    values:
      fatal: Faults that stop the program at once.
      error: Errors.
      warn: Warnings.
      info: Notes, among them each chosen algorithm and each fallback.
      debug: Debugging detail. Release builds stop at info.
      trace: The finest detail. Release builds stop at info.
    ignoreCase: true
    default: warn
    examples: [warn]
  - name: UCG_PLANC_UCX_PLANM
    description: Which closed modules of algorithms to load.
    type: list
    values:
      all: Every module, closed ones included.
      none: No closed module.
      hicoll: The closed HiColl module.
    allowEmpty: true
    badValue: { severity: warning, consequence: UCG silently skips it }
    default: all
    examples: [all]
    related: [UCG_PLANC_UCX_ALLREDUCE_ATTR, UCG_PLANC_UCX_BARRIER_ATTR, UCG_PLANC_UCX_BCAST_ATTR]
  - name: UCG_PLANC_UCX_ALLREDUCE_NUM_NAP_GROUP
    description: The number of groups in the NAP Allreduce.
    type: ucx-integer
    min: 1
    default: 1
    examples: [1]
    related: [UCG_PLANC_UCX_ALLREDUCE_ATTR]
    algorithms: { allreduce: [11] }
  - name: UCG_PLANC_UCX_BARRIER_NUM_NAP_GROUP
    description: The number of groups in the NAP Barrier.
    type: ucx-integer
    min: 1
    default: 1
    examples: [1]
    related: [UCG_PLANC_UCX_BARRIER_ATTR]
    algorithms: { barrier: [10] }
  - name: UCG_PLANC_UCX_BCAST_ESBT_BLOCKS
    description: How many blocks the ESBT Bcast cuts a message into. 0 lets it decide.
    type: ucx-integer
    min: 0
    default: 0
    examples: [0]
    related: [UCG_PLANC_UCX_BCAST_ATTR]
    algorithms: { bcast: [9] }
  - name: UCG_PLANC_UCX_ALLTOALLV_MIN_SEND_BATCH
    description: The smallest mean block for which Alltoallv posts all its sends at once. Outside the two bounds it sends one at a time.
    type: ucx-size
    default: auto
    examples: [0]
    advised: { note: No more than `UCG_PLANC_UCX_ALLTOALLV_MAX_SEND_BATCH`. }
    related: [UCG_PLANC_UCX_ALLTOALLV_MAX_SEND_BATCH, UCG_PLANC_UCX_ALLTOALLV_ATTR]
    algorithms: { alltoallv: [1] }
  - name: UCG_PLANC_UCX_ALLTOALLV_MAX_SEND_BATCH
    description: The largest mean block for which Alltoallv posts all its sends at once. Outside the two bounds it sends one at a time.
    type: ucx-size
    default: auto
    examples: [1]
    advised: { note: No less than `UCG_PLANC_UCX_ALLTOALLV_MIN_SEND_BATCH`. }
    related: [UCG_PLANC_UCX_ALLTOALLV_MIN_SEND_BATCH, UCG_PLANC_UCX_ALLTOALLV_ATTR]
    algorithms: { alltoallv: [1] }
  - name: UCG_PLANC_UCX_REDUCE_CONSISTENCY
    description: Makes Allreduce give the same floating-point result on every run, at some cost in speed. It does not touch other collectives.
    type: ucx-bool
    values:
      y: Allreduce algorithms 2 to 8 and 12 to 14 refuse to run, which leaves algorithm 1.
      n: Any algorithm may run, and sums may differ in their last bits.
    default: n
    examples: [n]
    versions: '1.3.1 and later'
    related: [UCG_PLANC_UCX_ALLREDUCE_ATTR]
  - name: UCG_PLANC
    description: The back ends that UCG loads. With no usable one it fails to start.
    type: ucg-back-ends
    ignoreCase: true
    values:
      all: Every back end.
      ucx: Collectives over UCX.
      hccl: Collectives over HCCL. Not built by default.
      stars: Hardware offload, which the `UCG_PLANC_STARS_*` variables need.
    default: ucx
    defaultNote: '`all` in 1.3.'
  - name: UCG_PLANC_PATH
    description: The folder where UCG looks for back ends.
    defaultNote: The folder planc beside libucg.so.
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANM_PATH
    description: The folder where UCG looks for closed modules.
    defaultNote: The folder planc beside libucg.so.
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_UCX_ESTIMATED_NUM_EPS
    description: Tells UCX how many endpoints to expect in all.
    type: ucx-unsigned
    default: 0
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_UCX_ESTIMATED_NUM_PPN
    description: Tells UCX how many endpoints to expect on the same node.
    type: ucx-unsigned
    default: 0
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_UCX_BCAST_KNTREE_DEGREE
    <<: *degree
    description: The radix of the flat k-nomial Bcast tree.
    default: 4
    advised: { min: 2, max: ranks }
    related: [UCG_PLANC_UCX_BCAST_ATTR]
    algorithms: { bcast: [10] }
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_UCX_BCAST_ROOT_ADJUST
    description: Rebuilds the Bcast tree around the root when that is not rank 0.
    type: ucx-bool
    default: n
    related: [UCG_PLANC_UCX_BCAST_ATTR]
    algorithms: { bcast: [1, 2, 3, 4, 10] }
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_UCX_BCAST_MIN_SEND_BATCH
    description: The smallest mean block for which Bcast posts all its sends at once. Outside the two bounds it sends one at a time.
    type: ucx-size
    default: auto
    advised: { note: No more than `UCG_PLANC_UCX_BCAST_MAX_SEND_BATCH`. }
    versions: '1.3.1 and later'
    related: [UCG_PLANC_UCX_BCAST_MAX_SEND_BATCH, UCG_PLANC_UCX_BCAST_ATTR]
    algorithms: { bcast: [8] }
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_UCX_BCAST_MAX_SEND_BATCH
    description: The largest mean block for which Bcast posts all its sends at once. Outside the two bounds it sends one at a time.
    type: ucx-size
    default: auto
    advised: { note: No less than `UCG_PLANC_UCX_BCAST_MIN_SEND_BATCH`. }
    versions: '1.3.1 and later'
    related: [UCG_PLANC_UCX_BCAST_MIN_SEND_BATCH, UCG_PLANC_UCX_BCAST_ATTR]
    algorithms: { bcast: [8] }
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_UCX_ALLREDUCE_NTA_KNTREE_INTER_DEGREE
    <<: *degree
    description: The radix of the Allreduce tree between subnets. Its network-aware algorithm has no id in the open source.
    default: 8
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_UCX_ALLREDUCE_NTA_KNTREE_INTRA_DEGREE
    <<: *degree
    description: The radix of the Allreduce tree inside a subnet. Its network-aware algorithm has no id in the open source.
    default: 8
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_UCX_BCAST_NTA_KNTREE_INTER_DEGREE
    <<: *degree
    description: The radix of the Bcast tree between subnets. Its network-aware algorithm has no id in the open source.
    default: 2
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_UCX_BCAST_NTA_KNTREE_INTRA_DEGREE
    <<: *degree
    description: The radix of the Bcast tree inside a subnet. Its network-aware algorithm has no id in the open source.
    default: 2
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_UCX_SCATTERV_NA_KNTREE_INTER_DEGREE
    <<: *degree
    description: The radix of the Scatterv tree between nodes.
    default: 2
    advised: { min: 2, max: nodes }
    versions: after 1.3.1
    related: [UCG_PLANC_UCX_SCATTERV_ATTR]
    algorithms: { scatterv: [3] }
  - name: UCG_PLANC_UCX_SCATTERV_NA_KNTREE_INTRA_DEGREE
    <<: *degree
    description: The radix of the Scatterv tree inside a node.
    default: 2
    advised: { min: 2, max: ranks }
    versions: after 1.3.1
    related: [UCG_PLANC_UCX_SCATTERV_ATTR]
    algorithms: { scatterv: [3] }
  - name: UCG_PLANC_UCX_ALLREDUCE_DEFAULT_POLICY
    description: Which table makes the automatic choice of the Allreduce algorithm.
    type: ucx-bool
    values:
      y: The standard table.
      n: A tuned table, which may not suit every machine.
    default: y
    versions: '25.0 and later'
    related: [UCG_PLANC_UCX_ALLREDUCE_ATTR]
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_UCX_BCAST_DEFAULT_POLICY
    description: Which table makes the automatic choice of the Bcast algorithm.
    type: ucx-bool
    values:
      y: The standard table.
      n: A tuned table, which may not suit every machine.
    default: y
    versions: '25.0 and later'
    related: [UCG_PLANC_UCX_BCAST_ATTR]
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_UCX_ALLGATHERV_DEFAULT_POLICY
    description: Which table makes the automatic choice of the Allgatherv algorithm.
    type: ucx-bool
    values:
      y: The standard table.
      n: A tuned table, which may not suit every machine.
    default: y
    versions: '25.0 and later'
    related: [UCG_PLANC_UCX_ALLGATHERV_ATTR]
  - name: UCG_PLANC_UCX_ALLTOALLV_DEFAULT_POLICY
    description: Which table makes the automatic choice of the Alltoallv algorithm.
    type: ucx-bool
    values:
      y: The standard table.
      n: A tuned table, which may not suit every machine.
    default: y
    versions: '25.0 and later'
    related: [UCG_PLANC_UCX_ALLTOALLV_ATTR]
  - name: UCG_PLANC_UCX_IBCAST_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Ibcast`. In releases that have it, the blocking call's variable no longer covers this one.
    versions: releases of 2024 and later
  - name: UCG_PLANC_UCX_IALLREDUCE_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Iallreduce`. In releases that have it, the blocking call's variable no longer covers this one.
    versions: releases of 2024 and later
  - name: UCG_PLANC_UCX_IBARRIER_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Ibarrier`. In releases that have it, the blocking call's variable no longer covers this one.
    versions: releases of 2024 and later
  - name: UCG_PLANC_UCX_IALLTOALLV_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Ialltoallv`. In releases that have it, the blocking call's variable no longer covers this one.
    versions: releases of 2024 and later
  - name: UCG_PLANC_UCX_IALLGATHERV_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Iallgatherv`. In releases that have it, the blocking call's variable no longer covers this one.
    versions: releases of 2024 and later
  - name: UCG_PLANC_UCX_ISCATTERV_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Iscatterv`. In releases that have it, the blocking call's variable no longer covers this one.
    versions: releases of 2024 and later
  - name: UCG_PLANC_UCX_IGATHERV_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Igatherv`. In releases that have it, the blocking call's variable no longer covers this one.
    versions: releases of 2024 and later
  - name: UCG_PLANC_UCX_GATHER_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Gather`.
    versions: after 25.1
    related:
      [
        UCG_PLANC_UCX_GATHER_KNTREE_DEGREE,
        UCG_PLANC_UCX_GATHER_NA_KNTREE_INTER_DEGREE,
        UCG_PLANC_UCX_GATHER_NA_KNTREE_INTRA_DEGREE,
      ]
  - name: UCG_PLANC_UCX_IGATHER_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Igather`.
    versions: after 25.1
  - name: UCG_PLANC_UCX_REDUCE_SCATTER_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Reduce_scatter`.
    versions: after 25.1
  - name: UCG_PLANC_UCX_IREDUCE_SCATTER_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Ireduce_scatter`.
    versions: after 25.1
  - name: UCG_PLANC_UCX_REDUCE_SCATTER_BLOCK_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Reduce_scatter_block`.
    versions: after 25.1
  - name: UCG_PLANC_UCX_IREDUCE_SCATTER_BLOCK_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Ireduce_scatter_block`.
    versions: after 25.1
  - name: UCG_PLANC_UCX_SCATTER_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Scatter`.
    versions: after 25.1
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_UCX_ISCATTER_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Iscatter`.
    versions: after 25.1
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_UCX_GATHER_KNTREE_DEGREE
    <<: *degree
    description: The radix of the Gather tree.
    versions: after 25.1
    related: [UCG_PLANC_UCX_GATHER_ATTR]
    algorithms: { gather: [3] }
  - name: UCG_PLANC_UCX_GATHER_NA_KNTREE_INTER_DEGREE
    <<: *degree
    description: The radix of the Gather tree between nodes.
    versions: after 25.1
    related: [UCG_PLANC_UCX_GATHER_ATTR]
    algorithms: { gather: [4] }
  - name: UCG_PLANC_UCX_GATHER_NA_KNTREE_INTRA_DEGREE
    <<: *degree
    description: The radix of the Gather tree inside a node.
    versions: after 25.1
    related: [UCG_PLANC_UCX_GATHER_ATTR]
    algorithms: { gather: [4] }
  - name: UCG_PLANC_UCX_GATHERV_KNTREE_DEGREE
    <<: *degree
    description: The radix of the Gatherv tree.
    versions: after 25.1
    related: [UCG_PLANC_UCX_GATHERV_ATTR]
    algorithms: { gatherv: [3] }
  - name: UCG_PLANC_UCX_GATHERV_NA_KNTREE_INTER_DEGREE
    <<: *degree
    description: The radix of the Gatherv tree between nodes.
    versions: after 25.1
    related: [UCG_PLANC_UCX_GATHERV_ATTR]
    algorithms: { gatherv: [4] }
  - name: UCG_PLANC_UCX_GATHERV_NA_KNTREE_INTRA_DEGREE
    <<: *degree
    description: The radix of the Gatherv tree inside a node.
    versions: after 25.1
    related: [UCG_PLANC_UCX_GATHERV_ATTR]
    algorithms: { gatherv: [4] }
  - name: UCG_PLANC_UCX_ALLTOALLV_LADD_THROTTLED_FACTOR
    description: How many requests Alltoallv issues in each round.
    type: ucx-integer
    related: [UCG_PLANC_UCX_ALLTOALLV_ATTR]
    algorithms: { alltoallv: [1] }
  - name: UCG_PLANC_ALLTOALLV_ALGO_SELECT
    description: Moves Alltoallv to algorithm 2 for messages of up to 256 bytes, when no algorithm is chosen.
    type: ucx-bool
    default: n
    versions: '2.4.3 and later'
    related: [UCG_PLANC_UCX_ALLTOALLV_ATTR]
  - name: UCG_USE_SHM_POOL
    description: Turns on the shared-memory pool, without which Alltoallv algorithm 5 falls back.
    type: ucx-bool
    default: n
    versions: '26.1 and later'
    related: [UCG_PLANC_UCX_ALLTOALLV_ATTR]
  - name: UCG_PLANC_HCCL_BCAST_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Bcast` in the HCCL back end, which is not built by default.
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_HCCL_ALLREDUCE_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Allreduce` in the HCCL back end, which is not built by default.
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_HCCL_BARRIER_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Barrier` in the HCCL back end, which is not built by default.
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_HCCL_ALLTOALLV_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Alltoallv` in the HCCL back end, which is not built by default.
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_HCCL_SCATTERV_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Scatterv` in the HCCL back end, which is not built by default.
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_HCCL_GATHERV_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Gatherv` in the HCCL back end, which is not built by default.
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_HCCL_ALLGATHERV_ATTR
    <<: *plan
    description: Chooses the algorithm of `MPI_Allgatherv` in the HCCL back end, which is not built by default.
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_HCCL_WHITELIST_DISABLE
    description: Turns off the HCCL back end's list of allowed peers.
    type: ucx-bool
    default: y
    source: https://github.com/kunpengcompute/xucg
  - name: UCG_PLANC_HCCL_WHITELIST_FILE
    description: The file with the HCCL back end's allowed peers.
    source: https://github.com/kunpengcompute/xucg
