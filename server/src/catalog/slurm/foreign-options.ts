import { withoutDashes } from '../option';

/** An option of mpirun that people also write for srun or sbatch. */
export interface ForeignOption {
  /** Without their dashes. */
  readonly names: readonly string[];
  readonly valueCount: number;
  /** Slurm's words for the same request; none if Slurm needs none, and undefined if it has none. */
  readonly equivalent?: (values: readonly string[]) => readonly string[] | undefined;
  /** The equivalent always means the same. */
  readonly safe?: boolean;
  /** What to do when there is no equivalent. */
  readonly advice?: string;
}

const BINDINGS = new Map([
  ['none', 'none'],
  ['hwthread', 'threads'],
  ['core', 'cores'],
  ['numa', 'ldoms'],
  ['socket', 'sockets'],
  ['package', 'sockets'],
]);

const MAPPINGS = new Map([
  ['node', 'cyclic'],
  ['slot', 'block:block'],
  ['core', 'block:block'],
  ['socket', 'block:cyclic'],
  ['package', 'block:cyclic'],
]);

const FOREIGN_OPTIONS: readonly ForeignOption[] = [
  { names: ['np'], valueCount: 1, equivalent: (values) => ['-n', ...values], safe: true },
  { names: ['ppn', 'perhost', 'npernode'], valueCount: 1, equivalent: renamed('--ntasks-per-node'), safe: true },
  { names: ['pernode'], valueCount: 0, equivalent: () => ['--ntasks-per-node=1'] },
  { names: ['npersocket'], valueCount: 1, equivalent: renamed('--ntasks-per-socket') },
  { names: ['cpus-per-proc', 'cpus-per-rank'], valueCount: 1, equivalent: renamed('--cpus-per-task') },
  { names: ['bind-to'], valueCount: 1, equivalent: binding, advice: 'Use `--cpu-bind` on srun' },
  { names: ['map-by'], valueCount: 1, equivalent: mapping, advice: 'Use `--distribution` and `--ntasks-per-node`' },
  { names: ['rank-by'], valueCount: 1, advice: 'Use `--distribution`' },
  { names: ['rankfile', 'rf'], valueCount: 1, advice: 'Use `--distribution=arbitrary` and `--cpu-bind=map_cpu:`' },
  { names: ['host', 'hosts'], valueCount: 1, equivalent: nodeList },
  { names: ['hostfile', 'machinefile', 'f'], valueCount: 1, advice: "Leave it out: srun uses the job's nodes" },
  { names: ['mca', 'gmca'], valueCount: 2, advice: 'Export the parameter as `OMPI_MCA_<name>`' },
  { names: ['genv', 'env'], valueCount: 2, equivalent: (values) => [`--export=ALL,${values.join('=')}`] },
  { names: ['genvall', 'envall', 'allow-run-as-root'], valueCount: 0, equivalent: () => [], safe: true },
  { names: ['report-bindings'], valueCount: 0, equivalent: () => ['--cpu-bind=verbose'] },
  { names: ['tag-output', 'prepend-rank'], valueCount: 0, equivalent: () => ['--label'], safe: true },
  { names: ['use-hwthread-cpus'], valueCount: 0, equivalent: () => ['--hint=multithread'] },
  { names: ['wdir'], valueCount: 1, equivalent: renamed('--chdir'), safe: true },
];

const BY_NAME = new Map(FOREIGN_OPTIONS.flatMap((option) => option.names.map((name) => [name, option])));

export function foreignOption(spelling: string): ForeignOption | undefined {
  // Container plugins have options that start with `--env`.
  return spelling === '--env' ? undefined : BY_NAME.get(withoutDashes(spelling));
}

function renamed(option: string): (values: readonly string[]) => string[] {
  return (values) => [`${option}=${values.join('')}`];
}

function binding([level = '']: readonly string[]): string[] | undefined {
  const type = BINDINGS.get(level.toLowerCase());
  return type ? [`--cpu-bind=${type}`] : undefined;
}

function mapping([policy = '']: readonly string[]): string[] | undefined {
  const [, count, level = '', cpus] = /^(?:ppr:(\d+):)?(\w+)(?::pe=(\d+))?$/.exec(policy.toLowerCase()) ?? [];
  const order = MAPPINGS.get(level);
  if (order === undefined || (count && level === 'slot')) return undefined;
  const spread = count ? `--ntasks-per-${level.replace('package', 'socket')}=${count}` : `--distribution=${order}`;
  return cpus ? [spread, `--cpus-per-task=${cpus}`] : [spread];
}

function nodeList([hosts = '']: readonly string[]): string[] {
  return [`--nodelist=${hosts.replace(/:\d+/g, '')}`];
}
