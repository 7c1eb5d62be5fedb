# The variables of HCCL. It parses them all when it starts, used or not.
defaults:
  library: hccl
  badValue: { severity: error, consequence: HCCL does not start (EI0001) }
parameters:
  - name: HCCL_DETERMINISTIC
    description: >-
      Makes reductions give the same bits in every run. There are three modes: `false`, `true` and `strict`. On A2,
      `true` covers AllReduce, ReduceScatter, ReduceScatterV and Reduce, and `strict` all of those but Reduce. On A3
      only AllReduce and ReduceScatter under AIV vary, and `strict` orders their sums of fp16, fp32 and bfp16. Ascend
      950 is always deterministic, and 910 and 310P refuse `strict`. Both modes cost speed, `strict` the most.
      `hcclDeterministic` in `HcclCommConfig` takes precedence over the variable. The variable in turn wins over
      `torch.use_deterministic_algorithms`, so an explicit `false` defeats that call.
    type: enum
    ignoreCase: true
    default: 'false'
    values:
      'false': The fastest algorithm is used, and sums may differ in their last bits between runs.
      'true': The same hardware and input give the same result.
      strict: The order of summation is fixed too, so a result does not depend on how the data is batched.
    byDevice:
      a2:
        values:
          'false': The fastest algorithm is used, and sums may differ in their last bits between runs.
          'true': AllReduce, ReduceScatter, ReduceScatterV and Reduce repeat on the same hardware and input.
          strict: >-
            AllReduce, ReduceScatter and ReduceScatterV also sum in a fixed order. It needs equal servers and
            INF/NaN mode.
      a3:
        values:
          'false': Results repeat anyway in AI_CPU mode; under AIV, AllReduce and ReduceScatter may vary.
          'true': AllReduce and ReduceScatter repeat under AIV too. In AI_CPU mode it changes nothing.
          strict: >-
            AllReduce and ReduceScatter sum fp16, fp32 and bfp16 in a fixed order. It needs 3 ranks or more, equal
            servers and super pods, HCCS between servers, and INF/NaN mode.
    products: ['910', 310P, A2, A3, '950']
    related: [HCCL_OP_EXPANSION_MODE, HCCL_INTER_HCCS_DISABLE, INF_NAN_MODE_ENABLE, HCCL_ALGO, LCCL_DETERMINISTIC]
    discrepancy: >-
      The vendor's page lists lower-case values and asks for 3 ranks on A3 alone. The source takes any letter case,
      and has the 3-rank rule on A2 too.
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_DETERMINISTIC.md

  - name: HCCL_OP_EXPANSION_MODE
    description: >-
      Which processor unrolls a collective into tasks. `hcclOpExpansionMode` in `HcclCommConfig` takes precedence.
    type: hccl-expansion-mode
    defaultNote: HOST on A2 and 310P, AI_CPU on A3, AICPU_TS on 950.
    values:
      HOST: &host The host's CPU.
      HOST_TS: &hostTs The host's CPU, which hands the tasks to the device's task scheduler.
      AI_CPU: &aiCpu The AI CPU on the device.
      AICPU_CacheDisable: &uncached The AI CPU, without its cache of unrolled collectives.
      AIV: &aiv The vector cores. Meant for inference on symmetric layouts.
      AICPU_TS: On 950, the AI CPU with the task scheduler.
      CCU_MS: On 950, the collective unit with its own memory.
      CCU_SCHED: On 950, the collective unit as a scheduler.
    byDevice:
      a2: { values: { HOST: *host, HOST_TS: *hostTs, AI_CPU: *aiCpu, AIV: *aiv } }
      a3: { values: { AI_CPU: *aiCpu, AICPU_CacheDisable: *uncached, AIV: *aiv } }
    products: [310P, A2, A3, '950']
    related: [HCCL_DETERMINISTIC, HCCL_OP_RETRY_ENABLE, HCCL_EXEC_TIMEOUT]
    discrepancy: The vendor's page promises the default for a mode that the product lacks. The source refuses it.
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_OP_EXPANSION_MODE.md

  - name: HCCL_ALGO
    description: >-
      Forces the algorithm between servers (`level1`) and between super pods (`level2`), in place of HCCL's own
      choice. One that does not suit an operator is replaced without a word. Quote the value in a shell. `hcclAlgo` in
      `HcclCommConfig` takes precedence.
    type: hccl-algorithms
    syntax: '`level0:NA;level1:ALG[;level2:ALG]`, or such lists as `OP=…/OP=…`'
    defaultNote: HCCL chooses for each call.
    examples: ['level0:NA;level1:NHR', 'allreduce=level0:NA;level1:ring/alltoall=level0:NA;level1:pairwise']
    products: ['910', A2, A3, '950']
    related: [HCCL_DETERMINISTIC]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_ALGO.md

  - name: HCCL_BUFFSIZE
    description: >-
      Size of the staging buffer. Every communicator takes twice this much device memory. Public scripts mostly use
      200 to 2560. `hcclBufferSize` in `HcclCommConfig` takes precedence.
    type: hccl-buffer-size
    min: 1
    default: 200
    unit: MB
    products: ['910', 310P, A2, A3, '950']
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_BUFFSIZE.md

  - name: HCCL_CONNECT_TIMEOUT
    description: How long a rank waits for its peers while links are set up. The real wait is 20 s longer.
    type: hccl-integer
    min: 120
    max: 7200
    default: 120
    unit: seconds
    products: ['910', 310P, A2, A3, '950']
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_CONNECT_TIMEOUT.md

  - name: HCCL_EXEC_TIMEOUT
    description: >-
      How long a running collective waits for the other ranks; up to two decimals. 0 waits for ever. In AIV mode, 0
      and anything above 1091 act as 1091. 910 and 310P take up to 17340, in steps of 68. `hcclExecTimeOut` in
      `HcclCommConfig` takes precedence.
    type: hccl-execution-timeout
    min: 0
    max: 2147483647
    default: 1836
    unit: seconds
    products: ['910', 310P, A2, A3, '950']
    related: [HCCL_EVENT_TIMEOUT, HCCL_OP_EXPANSION_MODE]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_EXEC_TIMEOUT.md

  - name: HCCL_IF_IP
    description: >-
      The host address used to meet the root rank. It differs on every node, and wins over `HCCL_SOCKET_IFNAME`.
    type: hccl-address
    syntax: 'one IPv4 or IPv6 address, which `%interface` may follow'
    products: ['910', 310P, A2, A3, '950']
    related: [HCCL_SOCKET_IFNAME]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_IF_IP.md

  - name: HCCL_SOCKET_IFNAME
    description: >-
      The host interface used to meet the root rank. Names are prefixes unless `=` leads, so
      `HCCL_SOCKET_IFNAME==eth0` is right; `^` inverts the list.
    type: hccl-interfaces
    syntax: '`[^][=]name[,name…]`'
    defaultNote: The first interface by name; docker and lo only if there is no other.
    examples: [eth, '=eth0,eth1', '^docker,lo']
    products: ['910', 310P, A2, A3, '950']
    related: [HCCL_IF_IP, HCCL_SOCKET_FAMILY]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_SOCKET_IFNAME.md

  - name: HCCL_SOCKET_FAMILY
    description: IP version taken from the chosen interface.
    type: enum
    values:
      AF_INET: IPv4.
      AF_INET6: IPv6.
    default: AF_INET
    products: ['910', 310P, A2, A3, '950']
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_SOCKET_FAMILY.md

  - name: HCCL_IF_BASE_PORT
    description: >-
      The first of 32 host ports used to gather cluster information. Give each job on a shared node its own block.
    type: hccl-integer
    min: 1024
    max: 65520
    default: 60000
    products: ['910', 310P, A2, A3, '950']
    related: [HCCL_HOST_SOCKET_PORT_RANGE]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_IF_BASE_PORT.md

  - name: HCCL_HOST_SOCKET_PORT_RANGE
    description: >-
      Host ports HCCL may listen on. Wins over HCCL_IF_BASE_PORT. Needed when several processes share one NPU.
    type: hccl-ports
    syntax: '`auto`, or ports and ranges with commas'
    examples: [auto, '60000-60050']
    products: [A2, A3, '950']
    related: [HCCL_IF_BASE_PORT, HCCL_NPU_SOCKET_PORT_RANGE]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_HOST_SOCKET_PORT_RANGE.md

  - name: HCCL_NPU_SOCKET_PORT_RANGE
    description: >-
      Ports on the NPU network card. Needed when several processes share one NPU; set it for all ranks or none.
    type: hccl-ports
    syntax: '`auto`, or ports and ranges with commas'
    defaultNote: Port 16666.
    products: [A2, A3, '950']
    related: [HCCL_HOST_SOCKET_PORT_RANGE]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_NPU_SOCKET_PORT_RANGE.md

  - name: HCCL_INTRA_PCIE_ENABLE
    description: >-
      Uses PCIe between the NPUs of one server. It matters on the A2 Box16 and on 300T Pro cards, but every product
      parses it.
    type: hccl-integer
    min: 0
    max: 1
    default: 1
    related: [HCCL_INTRA_ROCE_ENABLE]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_INTRA_PCIE_ENABLE.md

  - name: HCCL_INTRA_ROCE_ENABLE
    description: >-
      Uses RoCE between the NPUs of one server. It matters on the A2 Box16, on 300T Pro cards and to LLM-DataDist on
      A3, but every product parses it.
    type: hccl-integer
    min: 0
    max: 1
    default: 0
    related: [HCCL_INTRA_PCIE_ENABLE]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_INTRA_ROCE_ENABLE.md

  - name: HCCL_INTER_HCCS_DISABLE
    description: Chooses the link between the servers of one super pod.
    type: enum
    ignoreCase: true
    values:
      'TRUE': RoCE.
      'FALSE': HCCS.
    default: 'FALSE'
    products: [A3]
    related: [HCCL_DETERMINISTIC]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_INTER_HCCS_DISABLE.md

  - name: HCCL_LOGIC_SUPERPOD_ID
    description: Splits one physical super pod into logical ones. A rank table overrides it.
    type: hccl-pod-name
    defaultNote: The hardware's own super pod.
    products: [A3]
    related: [RANK_TABLE_FILE]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_LOGIC_SUPERPOD_ID.md

  - name: HCCL_RDMA_TC
    description: 'RoCE traffic class: the DSCP value times 4.'
    type: hccl-integer
    min: 0
    max: 255
    default: 132
    multipleOf: 4
    products: ['910', 310P, A2, A3, '950']
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_RDMA_TC.md

  - name: HCCL_RDMA_SL
    description: RoCE service level. Should equal the PFC priority set on the card.
    type: hccl-integer
    min: 0
    max: 7
    default: 4
    products: ['910', 310P, A2, A3, '950']
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_RDMA_SL.md

  - name: HCCL_RDMA_TIMEOUT
    description: >-
      An exponent, not seconds: a packet is resent after 4.096 µs × 2^value. A2 and A3 take 5 to 20, 910 and 310P 5 to
      24.
    type: hccl-integer
    min: 0
    max: 31
    default: 20
    byDevice: { a2: { min: 5, max: 20 }, a3: { min: 5, max: 20 } }
    products: ['910', 310P, A2, A3, '950']
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_RDMA_TIMEOUT.md

  - name: HCCL_RDMA_RETRY_CNT
    description: How many times the RDMA card resends a packet.
    type: hccl-integer
    min: 1
    max: 7
    default: 7
    products: ['910', 310P, A2, A3, '950']
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_RDMA_RETRY_CNT.md

  - name: HCCL_RDMA_QPS_PER_CONNECTION
    description: Queue pairs between two ranks. Beyond 8 it costs memory for no sure gain.
    type: hccl-integer
    min: 1
    max: 32
    default: 1
    advised: { max: 8 }
    products: [A2, A3, '950']
    related: [HCCL_MULTI_QP_THRESHOLD, HCCL_RDMA_QP_PORT_CONFIG_PATH]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_RDMA_QPS_PER_CONNECTION.md

  - name: HCCL_MULTI_QP_THRESHOLD
    description: Least data per queue pair; smaller messages use fewer pairs.
    type: hccl-integer
    min: 1
    max: 8192
    default: 512
    unit: KB
    products: [A2, A3, '950']
    related: [HCCL_RDMA_QPS_PER_CONNECTION]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_MULTI_QP_THRESHOLD.md

  - name: HCCL_RDMA_QP_PORT_CONFIG_PATH
    description: >-
      The folder that holds `MultiQpSrcPort.cfg`, whose lines `SRC,DST=PORT,…` give up to 32 source ports for each
      pair of addresses. It wins over `HCCL_RDMA_QPS_PER_CONNECTION`.
    type: hccl-path
    products: [A2, A3]
    related: [HCCL_RDMA_QPS_PER_CONNECTION]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_RDMA_QP_PORT_CONFIG_PATH.md

  - name: HCCL_RDMA_PCIE_DIRECT_POST_NOSTRICT
    description: >-
      Posts RDMA work straight over PCIe on hosts whose page size is not 4 KB. Takes 1 MB of device huge pages per
      link.
    type: enum
    ignoreCase: true
    values:
      'TRUE': Posts directly.
      'FALSE': Posts through the driver.
    default: 'FALSE'
    products: [A2]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_RDMA_PCIE_DIRECT_POST_NOSTRICT.md

  - name: HCCL_OP_RETRY_ENABLE
    description: >-
      Runs a collective again after a link fault: L1 between servers, L2 between super pods. L0 is accepted and does
      nothing.
    type: hccl-retry-levels
    default: 'L1:0,L2:0'
    products: [A3]
    related: [HCCL_OP_RETRY_PARAMS, HCCL_OP_EXPANSION_MODE]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_OP_RETRY_ENABLE.md

  - name: HCCL_OP_RETRY_PARAMS
    description: Number of retries, wait before the first (ms) and wait between them (ms).
    type: hccl-retry-parameters
    syntax: '`MaxCnt:1..10,HoldTime:0..60000,IntervalTime:0..60000`, in this order'
    default: 'MaxCnt:1,HoldTime:5000,IntervalTime:1000'
    products: [A3]
    related: [HCCL_OP_RETRY_ENABLE]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_OP_RETRY_PARAMS.md

  - name: HCCL_WHITELIST_DISABLE
    description: 0 admits only the hosts listed in HCCL_WHITELIST_FILE. Many scripts set the default, harmlessly.
    type: hccl-integer
    min: 0
    max: 1
    default: 1
    products: ['910', 310P, A2, A3, '950']
    related: [HCCL_WHITELIST_FILE]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_WHITELIST_DISABLE.md

  - name: HCCL_WHITELIST_FILE
    description: >-
      A JSON file whose `host_ip` lists the hosts that may join. It is read only with `HCCL_WHITELIST_DISABLE=0`.
    type: hccl-path
    products: ['910', 310P, A2, A3, '950']
    related: [HCCL_WHITELIST_DISABLE]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_WHITELIST_FILE.md

  - name: HCCL_DIAGNOSE_ENABLE
    description: Keeps details of the last 2000 operators for failure reports. Slows the job.
    type: hccl-integer
    min: 0
    max: 1
    default: 0
    products: [A2, A3]
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_DIAGNOSE_ENABLE.md

  - name: HCCL_ENTRY_LOG_ENABLE
    description: Logs one line for each collective call.
    type: hccl-integer
    min: 0
    max: 1
    default: 0
    products: ['910', 310P, A2, A3, '950']
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_ENTRY_LOG_ENABLE.md

  - name: HCCL_DEBUG_CONFIG
    description: The modules that write detail to the run log; a leading `^` means all but these.
    type: hccl-debug-modules
    ignoreCase: true
    values:
      ALG: The choice and steps of algorithms.
      TASK: The tasks that a collective is unrolled into.
      RESOURCE: The resources taken and released.
      AIV_OPS_EXC: Failures of AIV operators. Deprecated.
    products: [A2, A3, '950']
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_DEBUG_CONFIG.md

  - name: HCCL_DFS_CONFIG
    description: Switches for fault detection.
    type: hccl-fault-detection
    syntax: '`key:value` items with commas'
    default: 'connection_fault_detection_time:20,cluster_heartbeat:on,stuck_detection:on,inconsistent_check:first'
    products: [A2, A3, '950']
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_DFS_CONFIG.md

  - name: HCCL_ALG_MULTIPLE_DIMENSION_SPLIT_RATIO
    description: Share of the data sent down the first of two parallel paths.
    type: decimal
    min: 0
    max: 1
    default: 0.5
    outOfRange: { severity: warning, consequence: HCCL uses the default without a word }
    products: ['950']
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCCL_ALG_MULTIPLE_DIMENSION_SPLIT_RATIO.md

  - name: HCCL_USE_NEW_SELECTOR
    description: Turns on the newer algorithm selector.
    type: hccl-integer
    min: 0
    max: 1
    default: 0
    versions: CANN 9.2; undocumented
    source: https://github.com/hicann/hccl/blob/master/src/common/alg_env_config.cc

  - name: HCCL_TUNER_PLUGIN
    description: A shared library that steers the choice of algorithms.
    versions: CANN 9.2
    source: https://github.com/hicann/hccl

  - name: HCOMM_DEBUG_CONFIG
    description: As HCCL_DEBUG_CONFIG, for the transport layer.
    type: hccl-debug-modules
    ignoreCase: true
    values:
      TASK: Tasks.
      DATA_OP: Data operations.
    products: ['950']
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCOMM_DEBUG_CONFIG.md

  - name: HCOMM_TA_CTP_UB_TIMEOUT
    description: Timeout factor for UB CTP links.
    type: hccl-integer
    min: 0
    max: 31
    default: 8
    products: ['950']
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCOMM_TA_CTP_UB_TIMEOUT.md

  - name: HCOMM_TA_RTP_UB_TIMEOUT
    description: Timeout factor for UB RTP links.
    type: hccl-integer
    min: 0
    max: 31
    default: 16
    products: ['950']
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCOMM_TA_RTP_UB_TIMEOUT.md

  - name: HCOMM_TA_RTP_UBOE_TIMEOUT
    description: Timeout factor for UBoE links.
    type: hccl-integer
    min: 0
    max: 31
    default: 16
    products: ['950']
    source: https://github.com/hicann/hccl/blob/master/docs/zh/user_guide/hccl_env/HCOMM_TA_RTP_UBOE_TIMEOUT.md

  - name: HCCL_TEST_USE_DEVS
    description: >-
      The devices that hccl_test uses, with commas. Rank r takes item r modulo their number, in ascending order.
    source: https://github.com/hicann/oam-tools/blob/master/docs/zh/hccl_test/execution.md

  - name: HCCL_TEST_PROFILING
    description: Makes hccl_test collect a profile.
    type: integer
    min: 0
    max: 1
    default: 0
    badValue: { severity: warning, consequence: hccl_test does not use it }
    source: https://github.com/hicann/oam-tools/blob/master/docs/zh/hccl_test/execution.md

  - name: HCCL_TEST_PROFILING_PATH
    description: The folder that hccl_test writes its profile to.
    default: /var/log/npu/profiling
    source: https://github.com/hicann/oam-tools/blob/master/docs/zh/hccl_test/execution.md

  - name: HCCL_OP_BASE_FFTS_MODE_ENABLE
    description: Set to TRUE by vendor training scripts. HCCL itself does not read it in CANN 9.2.
    source: https://github.com/Ascend/MindSpeed-LLM

  - name: HCCL_OP_BASE_FFTS_MODE
    description: Set to TRUE by vendor training scripts. HCCL itself does not read it in CANN 9.2.
    source: https://github.com/Ascend/MindSpeed-LLM

  - name: HCCL_CONCURRENT_ENABLE
    description: Still named in the runtime's table of variables. HCCL itself does not read it in CANN 9.2.
    source: https://github.com/hicann/runtime/blob/master/src/mmpa/src/mmpa_linux_env.c

  - name: HCCL_HIGH_PERF_ENABLE
    description: Left over in hcomm's tests. HCCL itself does not read it in CANN 9.2.
    source: https://github.com/hicann/hcomm

  - name: HCCL_FLAG
    description: Set to 1 by old MindSpore scripts. HCCL itself does not read it in CANN 9.2.
    source: https://github.com/mindspore-ai/models

  - name: HCCL_TRANSFER_TIMEOUT
    description: Set to 600 by vllm-ascend recipes. HCCL itself does not read it in CANN 9.2.
    source: https://github.com/vllm-project/vllm-ascend

  - name: HCCL_BUFFSIZE_EP
    description: >-
      Set by vllm-ascend recipes and named in errors of the MoE operators. HCCL itself does not read it in CANN 9.2.
    source: https://github.com/vllm-project/vllm-ascend/issues/16835

  - name: HCCL_OVER_OFI
    description: >-
      Belongs to Intel Gaudi's library, which is also called HCCL. Ascend advice is off in a job that sets it.
    source: https://github.com/huggingface/optimum-habana

  - name: HCCL_OVER_TCP
    description: >-
      Belongs to Intel Gaudi's library, which is also called HCCL. Ascend advice is off in a job that sets it.
    source: https://github.com/huggingface/optimum-habana

  - name: HCCL_GAUDI_DIRECT
    description: >-
      Belongs to Intel Gaudi's library, which is also called HCCL. Ascend advice is off in a job that sets it.
    source: https://github.com/huggingface/optimum-habana
