apiVersion: batch/v1
kind: Job
spec:
  template:
    spec:
      containers:
        - &worker
          name: worker
          env:
            - { name: HCCL_DETERMINISTIC, value: "true" }
            - name: NP
              valueFrom: { fieldRef: { fieldPath: metadata.name } }
          command: ["/bin/bash", "-c"]
          args:
            - |
              export OMP_NUM_THREADS=2
              mpirun -np $(NP) --bind-to core ./app
        - <<: *worker
          args:
            - >-
              torchrun --nproc_per_node=8
              train.py
---
kind: Pod
spec:
  containers:
    - command: [sh, -c, "mpiexec -n 2 \"./a b\"\n"]
