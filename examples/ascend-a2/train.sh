#!/bin/bash
# Training on two A2 servers. Run it on both, with NODE_RANK=0 and NODE_RANK=1.

# From: rankwise generate rank-table hccn/*.conf
export RANK_TABLE_FILE=rank_table.json
export HCCL_CONNECT_TIMEOUT=600
export HCCL_BUFFSIZE=512
export HCCL_ALGO="level0:NA;level1:ring"

# From: rankwise generate affinity npu-topo.txt
# A plain CPU_AFFINITY_CONF=1 would put rank 0 on CPUs 0-15, far from NPU 0.
export CPU_AFFINITY_CONF=1,npu0:96-111,npu1:112-127,npu2:64-79,npu3:80-95,npu4:0-15,npu5:16-31,npu6:32-47,npu7:48-63

DISTRIBUTED_ARGS="--nnodes 2 --node_rank ${NODE_RANK:-0} --nproc_per_node 8 --master_addr node-0"
torchrun $DISTRIBUTED_ARGS train.py
