#!/bin/bash
# Two hosts, near and far, joined by a virtual cable, with a real sshd on far. It lasts until standard input ends.
# Their files are in the folder $1. Each has a /run of its own, and far cannot see /run/private on near.
set -eu
folder=$1
PATH=$PATH:/usr/sbin

hostname near
printf '%s\n' '127.0.0.1 localhost' '10.77.0.1 near' '10.77.0.2 far far-alias' '10.77.0.3 down' >"$folder/hosts"
mount --bind "$folder/hosts" /etc/hosts
mount -t tmpfs none /run
mkdir /run/private
ip link set lo up

ssh-keygen -q -t ed25519 -N '' -f "$folder/key"
cat >"$folder/ssh_config" <<CONF
IdentityFile $folder/key
StrictHostKeyChecking no
UserKnownHostsFile /dev/null
ConnectTimeout 2
BatchMode yes
LogLevel ERROR
CONF
mount --bind "$folder/ssh_config" /etc/ssh/ssh_config
cat >"$folder/sshd_config" <<CONF
HostKey $folder/key
AuthorizedKeysFile $folder/key.pub
StrictModes no
PermitRootLogin yes
CONF

unshare --net --uts --mount bash -ec '
  hostname far
  mount -t tmpfs none /run
  mkdir /run/sshd
  touch "$1/far-is-up"
  until ip link show cable-far >/dev/null 2>&1; do sleep 0.05; done
  ip address add 10.77.0.2/24 dev cable-far
  ip link set cable-far up
  ip link set lo up
  exec "$(command -v sshd)" -D -f "$1/sshd_config"
' far "$folder" &
until [ -e "$folder/far-is-up" ]; do sleep 0.05; done
ip link add cable-near type veth peer name cable-far netns $!
ip address add 10.77.0.1/24 dev cable-near
ip link set cable-near up
timeout 60 sh -c 'until ssh -n far true 2>/dev/null; do sleep 0.2; done'

echo ready
read -r || true
