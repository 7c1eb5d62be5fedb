import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseTopology } from '../../server/src/topology/parse';
import type { Topology } from '../../server/src/topology/topology';

export const TOPOLOGY_FOLDER = join('test', 'data', 'topologies');

export const SAMPLE_TOPOLOGY_NAMES = readdirSync(TOPOLOGY_FOLDER)
  .filter((file) => file.endsWith('.xml'))
  .map((file) => basename(file, '.xml'));

const samples = new Map<string, Topology>();

/** A host of the recordings, such as `xeon-2x12`, read from its hwloc XML. */
export function sampleTopology(name: string): Topology {
  const topology = samples.get(name) ?? parseTopology(name, readTopologyFile(`${name}.xml`));
  samples.set(name, topology);
  return topology;
}

export function readTopologyFile(file: string): string {
  return readFileSync(join(TOPOLOGY_FOLDER, file), 'utf8');
}
