defaults:
  library: hccl
parameters: []
