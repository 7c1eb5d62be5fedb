#!/bin/bash
# Inference whose results do not depend on batching, on one super pod of two A3 servers.
# Run it on both, with NODE_RANK=0 and NODE_RANK=1.

export RANK_TABLE_FILE=rank_table.json
export HCCL_CONNECT_TIMEOUT=600

# Strict mode needs HCCS between the servers. Write TRUE below to see the error and its two fixes.
export HCCL_DETERMINISTIC=strict
export HCCL_INTER_HCCS_DISABLE=FALSE
export CLOSE_MATMUL_K_SHIFT=1

# Run a collective again after a link fault between the servers.
export HCCL_OP_RETRY_ENABLE=L1:1

torchrun --nnodes=2 --node_rank="${NODE_RANK:-0}" --nproc_per_node=16 --master_addr=node-0 infer.py
