// Cheap signs that a file is worth starting the server for. The server decides what the file really is.

const NAME_SIGN = /^rankwise\.yaml$|(host|machine|rank|app)[-_]?file|rank[-_]?table|mca-params|^ucx.*\.conf$/i;

const TEXT_SIGNS = [
  /\b(mpirun|mpiexec|orterun|prterun|srun|sbatch|torchrun|msrun|torch\.distributed|MPIJob)\b/,
  /\b(OMPI|PRTE|PMIX|UCX|UCG|I_MPI|MPIR|HYDRA|MV2|HCOLL|G?OMP|KMP|NCCL|HCCL|ASCEND|RANK_TABLE|CPU_AFFINITY)_/,
  /\bFI_PROVIDER\b/,
  /#(SBATCH|PBS|BSUB)\b|# ?rankwise:/,
  /\brank +\d+ *=|\bslots *= *\d/,
  /"(server|rank|group)_list"/,
];

export function looksLikeLaunchName(fileName: string): boolean {
  return NAME_SIGN.test(fileName);
}

export function looksLikeLaunchText(text: string): boolean {
  return TEXT_SIGNS.some((sign) => sign.test(text));
}
