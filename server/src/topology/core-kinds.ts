import { type CpuSet, unionAll } from './cpu-set';
import type { Level } from './topology';

/** A favoured core boosts up to an eighth above its peers; a wider step than that separates two kinds. */
const KIND_SPEED_RATIO = 0.85;

export interface KindEvidence {
  readonly objects: Readonly<Record<Level, readonly CpuSet[]>>;
  /** Each CPU's top frequency or capacity, in any one unit. Empty when the source has none. */
  readonly speeds: ReadonlyMap<number, number>;
  /** Offline or hidden CPUs make cores of one kind differ in shape. */
  readonly hasMissingCpus: boolean;
}

/** The efficiency CPUs of a source that does not name them; empty when the cores look alike. */
export function inferEfficiencyCpus(evidence: KindEvidence): CpuSet {
  const { core: cores, l2: caches } = evidence.objects;
  const coreSizes = new Map(cores.map((core) => [core[0], core.length]));
  const clustered = caches.filter((cache) => cache.length > (coreSizes.get(cache[0]) ?? Infinity));
  const singleThreaded = cores.filter((core) => core.length === 1);
  const byShape = [clustered, singleThreaded].map(unionAll).find((cpus) => isSlowerKind(cpus, evidence));
  return byShape ?? cpusBelowSpeedGap(evidence.speeds);
}

function isSlowerKind(cpus: CpuSet, { objects, speeds, hasMissingCpus }: KindEvidence): boolean {
  if (cpus.length === 0 || cpus.length === objects.thread.length) return false;
  if (speeds.size === 0) return !hasMissingCpus;
  const fastest = Math.max(...cpus.map((cpu) => speeds.get(cpu) ?? Infinity));
  return [...speeds.values()].filter((speed) => speed <= fastest).length === cpus.length;
}

function cpusBelowSpeedGap(speeds: ReadonlyMap<number, number>): CpuSet {
  const steps = [...new Set(speeds.values())].sort((left, right) => right - left);
  const ceiling = steps.find((speed, index) => speed < (steps[index - 1] ?? 0) * KIND_SPEED_RATIO);
  if (ceiling === undefined) return [];
  return unionAll([...speeds].filter(([, speed]) => speed <= ceiling).map(([cpu]) => [cpu]));
}
