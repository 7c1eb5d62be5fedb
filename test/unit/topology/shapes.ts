import { formatCpuList } from '../../../server/src/topology/cpu-set';
import { parseTopology } from '../../../server/src/topology/parse';
import type { Level, Topology } from '../../../server/src/topology/topology';

export function read(text: string): Topology {
  return parseTopology('node.txt', text);
}

/** A level's objects in logical order, as in "0,4 1,5". */
export function objectsOf(topology: Topology, level: Level): string {
  return topology.objects[level].map(formatCpuList).join(' ');
}

export function unnamed(topology: Topology | undefined) {
  return { ...topology, name: '' };
}
