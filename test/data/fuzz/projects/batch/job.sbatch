#!/bin/bash
# rankwise: topology=xeon-2x8-smt
#SBATCH -N 2-3 --ntasks-per-node=4 -c 2 --hint=nomultithread
#SBATCH -w n[1-2] --mem=4G --time=1-02:00 --gres=gpu:2 --array=1-4%2
scontrol show hostnames $SLURM_JOB_NODELIST > hosts
srun -m block:cyclic --cpu-bind=mask_cpu:0x3*2,0xc --export=ALL,A=1 ./app
mpirun -np $SLURM_NTASKS ./app
