import { bareContext } from '../../../server/src/config/project';
import { recordingsIn } from '../../../server/src/features/recorded-map';
import { drawSvg } from '../../../server/src/picture';
import { parseHccnConf } from '../../../server/src/syntax/ascend/hccn-conf';
import { parseAffinityColumn } from '../../../server/src/syntax/ascend/npu-smi';
import { compressHostList, expandHostList } from '../../../server/src/syntax/host-list';
import { readSwitches, switchesAbove } from '../../../server/src/syntax/switches';
import { gridTraffic, isGridShape } from '../../../server/src/syntax/traffic/grid';
import { readTraffic } from '../../../server/src/syntax/traffic/read-traffic';
import { lazy } from '../../../server/src/text/collections';
import { orElse } from '../../../server/src/text/input-error';
import { LIMITS } from '../../../server/src/text/limits';
import * as cpuSets from '../../../server/src/topology/cpu-set';
import { describeTopology } from '../../../server/src/topology/describe';
import { formatTopology } from '../../../server/src/topology/format';
import { parseTopology } from '../../../server/src/topology/parse';
import { environmentOf } from '../environment';
import { checkSvg, checkWording, promise } from '../promises';
import { filesIn, wordsIn } from '../samples';
import type { Target } from '../target';

/** Larger samples hold nothing that the smaller ones lack, and cost more to read. */
const LONGEST_SAMPLE = 13_000;
/** A few characters name millions of ranks, which are allowed to take their time. */
const LARGEST_GRID = 10_000;

/** The parsers of files and lists that are read apart from any script. */
export const READERS: readonly Target[] = [
  reader('host-lists', 60, () => ['a1,r[1-2]n[08-11]', 'n[1,3-5] b', 'gpu[001-004].ib,n9,n10'], examineHostList),
  reader('cpu-lists', 100, () => ['0-3,8,10-11', '0x00ff,0000f00f', 'f0'], examineCpuList),
  reader('topologies', 19, () => textsIn('topologies', 'fuzz/topologies'), examineTopology),
  reader('traffic', 30, () => textsIn('traffic/mixed-4', 'fuzz/traffic'), examineTraffic),
  reader('switches', 35, () => textsIn('fuzz/switches'), examineSwitches),
  reader('npu-listings', 35, () => Object.values(filesIn('examples/ascend-a2')), examineNpuListing),
  reader('pin-logs', 15, () => textsIn('fuzz/pin-logs'), examinePinLog),
];

function reader(name: string, share: number, load: () => readonly string[], examine: (text: string) => void): Target {
  const texts = lazy(load);
  const exercise = (text: string): void => {
    orElse(
      () => {
        examine(text);
      },
      (message) => {
        checkWording(message, 'a refusal');
      },
    );
  };
  return {
    name,
    share,
    words: lazy(() => wordsIn(texts())),
    draw: (random) => ({ text: random.pick(texts()), exercise }),
  };
}

function textsIn(...folders: string[]): string[] {
  const texts = folders.flatMap((folder) => Object.values(filesIn(`test/data/${folder}`)));
  return texts.filter(({ length }) => length <= LONGEST_SAMPLE);
}

function examineHostList(text: string): void {
  const { hosts } = expandHostList(text);
  const again = hosts && expandHostList(compressHostList(hosts)).hosts;
  promise(again?.join() === hosts?.join(), 'a compressed host list names other hosts');
}

function examineCpuList(text: string): void {
  const cpus = cpuSets.parseCpuList(text) ?? cpuSets.parseHexMask(text);
  if (!cpus?.length) return;
  const again = [cpuSets.parseCpuList(cpuSets.formatCpuList(cpus)), cpuSets.parseHexMask(cpuSets.formatHexMask(cpus))];
  promise(
    again.every((other) => other && cpuSets.equals(other, cpus)),
    'written CPUs are read back as others',
  );
}

function examineTopology(text: string): void {
  const topology = parseTopology('sample', text);
  checkWording(describeTopology(topology), 'a description');
  const again = orElse(() => parseTopology('sample', formatTopology(topology)));
  promise(!!again && cpuSets.equals(again.cpus, topology.cpus), 'a written topology is read back as another');
}

function examineTraffic(text: string): void {
  const gridRanks = text.split(/x/i).reduce((product, axis) => product * Number(axis), 1);
  if (gridRanks > LARGEST_GRID && gridRanks <= LIMITS.ranks) return;
  const { ranks, senders, receivers, amounts } = isGridShape(text)
    ? gridTraffic(text, true)
    : readTraffic({ name: 'sample', text });
  const isRank = (rank: number): boolean => Number.isInteger(rank) && rank >= 0 && rank < ranks;
  promise(senders.every(isRank) && receivers.every(isRank), 'a flow has an end that is no rank');
  promise(
    amounts.every((amount) => Number.isFinite(amount) && amount > 0),
    'a flow has no usable size',
  );
}

function examineSwitches(text: string): void {
  const switches = readSwitches('topology.conf', text);
  for (const host of switches.leafOfHost.keys())
    promise(switchesAbove(host, switches) !== undefined, 'a listed host has no switch');
}

function examineNpuListing(text: string): void {
  const devices = [...parseHccnConf(text).keys(), ...parseAffinityColumn(text).keys()];
  promise(!devices.some(Number.isNaN), 'a device has no number');
}

function examinePinLog(text: string): void {
  const context = bareContext(environmentOf({ files: {}, choices: {} }).files, undefined);
  const { summary, notes, layout } = recordingsIn(text, context)[0]();
  checkWording([summary, ...notes].join('\n'), 'a recording');
  checkSvg(drawSvg([{ notes, layout }]));
}
