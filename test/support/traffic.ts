import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readMonitoringOutput } from '../../server/src/syntax/traffic/monitoring';
import { readTraffic } from '../../server/src/syntax/traffic/read-traffic';
import type { Traffic, TrafficFile } from '../../server/src/syntax/traffic/traffic';

export const TRAFFIC_FOLDER = join('test', 'data', 'traffic');

export function trafficFile(name: string): TrafficFile {
  return { name, text: readFileSync(join(TRAFFIC_FOLDER, name), 'utf8') };
}

export function profileSet(folder: string): TrafficFile[] {
  return readdirSync(join(TRAFFIC_FOLDER, folder)).map((name) => trafficFile(join(folder, name)));
}

export function sampleTraffic(name: string): Traffic {
  const isSet = statSync(join(TRAFFIC_FOLDER, name)).isDirectory();
  return isSet ? readMonitoringOutput(name, profileSet(name)) : readTraffic(trafficFile(name));
}

export interface Baseline {
  readonly sample: string;
  readonly method: string;
  readonly nodes: number;
  readonly ranksPerNode: number;
  readonly nodesPerSwitch: number;
  readonly total: number;
  readonly leavingNodes: number;
  readonly leavingSwitches: number;
}

/** What `method` achieves on each sample. */
export function baselines(method: string): Baseline[] {
  const rows = trafficFile('baselines.tsv').text.split('\n');
  return rows
    .map((row) => row.split('\t'))
    .map((fields) => ({
      sample: fields[0] ?? '',
      nodes: Number(fields[2]),
      ranksPerNode: Number(fields[3]),
      nodesPerSwitch: Number(fields[4]),
      total: Number(fields[5]),
      method: fields[6] ?? '',
      leavingNodes: Number(fields[7]),
      leavingSwitches: Number(fields[8]),
    }))
    .filter((baseline) => baseline.method === method);
}

/** A `topology.conf` for the hosts n0, n1 and so on. */
export function switchFile(nodes: number, nodesPerSwitch: number): string {
  const leaves = Array.from({ length: Math.ceil(nodes / nodesPerSwitch) }, (_, leaf) => {
    const first = leaf * nodesPerSwitch;
    return `SwitchName=leaf${leaf} Nodes=n[${first}-${first + nodesPerSwitch - 1}]\n`;
  });
  return `${leaves.join('')}SwitchName=spine Switches=leaf[0-${leaves.length - 1}]\n`;
}
