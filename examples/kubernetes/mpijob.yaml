apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: solver
spec:
  slotsPerWorker: 4
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: launcher
              image: solver
              command: [mpirun, -np, '8', --bind-to, none, -x, UCX_TLS=tcp, /opt/solver]
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: worker
              image: solver
