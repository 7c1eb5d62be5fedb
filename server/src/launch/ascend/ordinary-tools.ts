/** Commands that scripts run around a job, and that never use an NPU. */
export const ORDINARY_TOOLS: ReadonlySet<string> = new Set(
  `
  : . [ [[ alias break cd command continue declare echo eval exec exit export false getopts hash let local mapfile popd
  printf pushd pwd read readarray readonly return set setenv shift shopt source test trap true type typeset ulimit umask
  unset unsetenv wait
  awk basename bc cat chmod chown clear cmp column cp cut date dd df diff dirname dos2unix du egrep env expr fgrep file
  find getconf getopt grep gunzip gzip head id install jq less ln logger ls md5sum mkdir mkfifo mktemp more mv paste
  printenv readlink realpath rm rmdir sed seq sha256sum sleep sort stat sync tac tail tar tee touch tput tr uname uniq
  unzip wc whereis which whoami xargs yes zip
  cpupower dmesg free fuser hostname ifconfig ip jobs kill killall ldconfig ldd lscpu lsof lspci mount netstat nproc
  numactl pgrep ping pkill ps ss sysctl systemctl taskset top
  apt apt-get cmake conda curl dnf g++ gcc git make ml module pip pip3 rsync scp spack ssh wget yum
  hccn_tool msnpureport npu-smi nvidia-smi
  bsub mpicc mpicxx mpiexec mpirun qsub sacct salloc sbatch scancel scontrol sinfo squeue srun
  `
    .trim()
    .split(/\s+/),
);
