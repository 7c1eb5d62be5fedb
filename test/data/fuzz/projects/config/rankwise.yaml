version: 1
mpi: openmpi@5.0
topology: xeon-2x12
nodes: # the first match wins; `topology` serves the other hosts
  - hosts: fat[01-04],gpu*
    topology: package:2 numa:4 core:16 pu:2
assume:
  SLURM_NTASKS: 256
rules:
  not-exported: error
  missing-file: off
parameters: # your own variables, completed and checked like the built-in ones
  - name: SOLVER_SWEEPS
    description: Smoothing sweeps in each step.
    type: integer
    min: 1
    max: 9
jobs: # for `rankwise run --job small`
  small:
    program: ./solver
    args: [--steps, 100]
    ranks: 4
