/** The launchers that answer to `mpirun`, in the order preferred when nothing tells them apart. */
export const MPI_DIALECTS = ['openmpi@5.0', 'openmpi@4.1', 'hypermpi@1.3', 'intelmpi@2021', 'mpich@5.0'] as const;
export type MpiDialect = (typeof MPI_DIALECTS)[number];

/** `process` is a program started directly, as in a loop over a server's devices. */
export type Dialect = MpiDialect | 'slurm' | 'torchrun' | 'msrun' | 'process';

export const OPEN_MPI_DIALECTS: readonly MpiDialect[] = ['openmpi@5.0', 'openmpi@4.1', 'hypermpi@1.3'];
export const HYDRA_DIALECTS: readonly MpiDialect[] = ['intelmpi@2021', 'mpich@5.0'];

/** `follows` is the release that predictions were checked against. */
export const DIALECTS: Readonly<Record<Dialect, { readonly title: string; readonly follows?: string }>> = {
  'openmpi@5.0': { title: 'Open MPI 5.0', follows: '5.0.11' },
  'openmpi@4.1': { title: 'Open MPI 4.1', follows: '4.1.4' },
  'hypermpi@1.3': { title: 'Hyper MPI', follows: '1.3.1' },
  'intelmpi@2021': { title: 'Intel MPI', follows: '2021.17' },
  'mpich@5.0': { title: 'MPICH', follows: '5.0.2' },
  slurm: { title: 'Slurm', follows: '22.05.8' },
  torchrun: { title: 'torchrun' },
  msrun: { title: 'msrun' },
  process: { title: 'a directly started program' },
};

export const DEVICES = ['a2', 'a3'] as const;
/** An Ascend product. */
export type Device = (typeof DEVICES)[number];

/** What a name such as `openmpi`, `openmpi@4.1` or `intelmpi@2021.11` narrows the choice to. */
export interface DialectChoice {
  readonly dialects: readonly Dialect[];
  /** Given when the name is more exact than the dialect's own: `5.0.5`, `2021.11`. */
  readonly release?: string;
}

export function isMpi(dialect: Dialect): boolean {
  return MPI_DIALECTS.some((known) => known === dialect);
}

/** Hyper MPI counts, since it is built on Open MPI 4.1. */
export function isOpenMpi(dialect: Dialect): boolean {
  return OPEN_MPI_DIALECTS.some((known) => known === dialect);
}

export function parseDialect(name: string): DialectChoice | undefined {
  const [, family, version] = /^([a-z]+)(?:@(\d+(?:\.\d+)*)(?:[a-z_]\w*)?)?$/.exec(name.trim().toLowerCase()) ?? [];
  const dialects = dialectsOf(family, version === undefined ? undefined : parseInt(version, 10));
  if (dialects.length === 0) return undefined;
  const isExact = version !== undefined && !dialects.some((dialect) => `${dialect}.`.includes(`@${version}.`));
  return { dialects, release: isExact ? version : undefined };
}

function dialectsOf(family: string | undefined, major: number | undefined): Dialect[] {
  if (family === 'slurm') return ['slurm'];
  if (family === 'openmpi' && major !== undefined) return [major >= 5 ? 'openmpi@5.0' : 'openmpi@4.1'];
  return MPI_DIALECTS.filter((dialect) => dialect.split('@')[0] === family);
}
