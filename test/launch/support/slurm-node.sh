#!/bin/bash
# A Slurm cluster of one node, node01, with its files in the folder $1. It lasts until standard input ends.
set -eu
folder=$1
PATH=$PATH:/usr/sbin
export SLURM_CONF=$folder/slurm.conf

chmod 755 "$folder"
ip link set lo up
# Slurm resolves no name on a host whose only address is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo label lo:1
hostname node01
echo '127.0.0.1 localhost node01' >"$folder/hosts"
mount --bind "$folder/hosts" /etc/hosts
mount -t tmpfs none /run
mkdir /run/munge

mungekey --create --keyfile="$folder/key"
munged --force --key-file="$folder/key" --log-file="$folder/munge.log" --pid-file="$folder/munge.pid" --seed-file="$folder/seed"
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=node01(127.0.0.1)
SlurmUser=root
StateSaveLocation=$folder
SlurmdSpoolDir=$folder
SlurmdLogFile=$folder/slurmd.log
SlurmctldLogFile=$folder/slurmctld.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/affinity
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=batch_sched_delay=0
KillWait=2
$(slurmd -C | head -1)
PartitionName=all Nodes=ALL Default=YES State=UP
CONF
slurmctld
slurmd
timeout 60 sh -c 'until [ "$(sinfo --noheader --format=%t)" = idle ]; do sleep 0.2; done'

echo ready
read -r || true
