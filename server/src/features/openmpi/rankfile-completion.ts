import type { Suggestion } from '../../catalog/grammar';
import { hostKey } from '../../launch/openmpi/host-names';
import type { HostList } from '../../launch/openmpi/request';
import type { RankfileUse } from '../../placement/openmpi/rankfile-use';
import type { RankLine } from '../../syntax/openmpi/rankfile';
import { uniqueBy } from '../../text/collections';
import { holds } from '../../text/tokens';
import { formatCpuList, overlaps, unionAll, type CpuSet } from '../../topology/cpu-set';
import { describeCpus } from '../../topology/describe';
import { indexesOverlapping } from '../../topology/queries';
import { typingAt } from './lines';

type Choice = Omit<Suggestion, 'start' | 'end'>;

const MOST_HOSTS = 1000;

const SLOT_FORMS: readonly Choice[] = [
  { text: '0', detail: 'one core' },
  { text: '0-3', detail: 'a range of cores' },
  { text: '0:0-3', detail: 'cores within a socket' },
  { text: '0:*', detail: 'a whole socket' },
];

export function completeRankfile(use: RankfileUse, offset: number): Suggestion[] {
  const typing = typingAt(use.file, offset);
  if (!typing) return [];
  const others = use.file.lines.filter(({ start }) => !holds(typing.line, start));
  const words = typing.before.match(/=|[^\s=]+/g) ?? [];
  return choicesAfter(words, others, use).map((choice) => ({ ...typing.word, ...choice }));
}

export function hostListsOf({ request }: RankfileUse): HostList[] {
  return request?.programs.flatMap(({ hosts = request.defaultHosts }) => hosts ?? []) ?? [];
}

function choicesAfter(words: readonly string[], others: readonly RankLine[], use: RankfileUse): readonly Choice[] {
  const [keyword, rank, equals, host, slotWord, slotEquals, slot] = words;
  const detail = 'the first rank without a line';
  if (keyword === undefined) return [{ text: `rank ${nextRank(others)}=`, detail }];
  if (rank === undefined) return [{ text: `${nextRank(others)}=`, detail }];
  if (equals !== '=') return [];
  if (host === undefined) return hosts(others, use);
  if (slotWord === undefined) return [{ text: 'slot=', detail: 'the cores that the rank is bound to' }];
  return slotEquals === '=' && slot === undefined ? freeCores(host, others, use) : [];
}

function nextRank(lines: readonly RankLine[]): number {
  const taken = new Set(lines.map(({ rank }) => rank));
  let rank = 0;
  while (taken.has(rank)) rank++;
  return rank;
}

function hosts(others: readonly RankLine[], use: RankfileUse): Choice[] {
  const listed = hostListsOf(use).flatMap(({ entries }) => entries);
  const detail = listed.length > 0 ? "in the command's host list" : 'used on another line';
  const names = (listed.length > 0 ? listed : others).map(({ host }) => host.text);
  return [...new Set(names)].slice(0, MOST_HOSTS).map((text) => ({ text, detail }));
}

/** The cores, NUMA nodes and sockets that no other line has taken. */
function freeCores(host: string, others: readonly RankLine[], use: RankfileUse): readonly Choice[] {
  const topology = use.topologyOf(host);
  if (!topology) return SLOT_FORMS;
  const neighbours = others.filter((line) => use.hostOf(line) === hostKey(host, use.request));
  const taken = unionAll(neighbours.map((line) => use.resolve(line)?.cpus ?? []));
  const { unit } = use.numbering;
  const offer = (objects: readonly CpuSet[], textOf: (cpus: CpuSet, index: number) => string): Choice[] =>
    objects.flatMap((cpus, index) =>
      overlaps(cpus, taken) ? [] : [{ text: textOf(cpus, index), detail: describeCpus(topology, cpus) }],
    );
  const choices = [
    ...offer(topology.objects[unit], (_, index) => String(index)),
    ...offer(topology.objects.numa, (cpus) => formatCpuList(indexesOverlapping(topology, unit, cpus))),
    ...offer(topology.objects.package, (_, index) => `${index}:*`),
  ];
  return uniqueBy(choices, ({ text }) => text);
}
