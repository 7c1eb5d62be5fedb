import { describe, expect, it } from 'vitest';
import { formatCpuList, range } from '../../../server/src/topology/cpu-set';
import { readTopologyFile, sampleTopology } from '../../support/topologies';
import { objectsOf, read, unnamed } from './shapes';

const laptop = readTopologyFile('laptop-1x4-smt.xml');

function withKinds(...kinds: [mask: string, infos: Record<string, string | number>][]): string {
  const elements = kinds.map(([mask, infos], rank) => {
    const children = Object.entries(infos).map(([name, value]) => `<info name="${name}" value="${value}"/>`);
    return `<cpukind cpuset="${mask}" forced_efficiency="${rank}">${children.join('')}</cpukind>`;
  });
  return laptop.replace('</topology>', `${elements.join('')}</topology>`);
}

describe('hwloc XML', () => {
  it('keeps logical order apart from kernel numbers', () => {
    expect(objectsOf(sampleTopology('xeon-2x6-interleaved'), 'core')).toBe('0 2 4 6 8 10 1 3 5 7 9 11');
    expect(objectsOf(sampleTopology('laptop-1x4-smt'), 'thread')).toBe('0 4 1 5 2 6 3 7');
  });

  it('reads masks of several words', () => {
    expect(objectsOf(sampleTopology('kunpeng920-2x64'), 'numa')).toBe('0-31 32-63 64-95 96-127');
  });

  it('reads version 1', () => {
    const topology = read(readTopologyFile('exports/xeon-2x6-interleaved.v1.xml'));
    expect(unnamed(topology)).toEqual(unnamed(sampleTopology('xeon-2x6-interleaved')));
  });

  it('reads version 3, and passes over devices', () => {
    const devices = '<object type="Bridge"><object type="PCIDev"><object type="OSDev"/></object></object>';
    const text = laptop.replace('version="2.0"', 'version="3.0"').replace('<object type="L3Cache"', `${devices}$&`);
    expect(unnamed(read(text))).toEqual(unnamed(sampleTopology('laptop-1x4-smt')));
  });

  it('reads a file with a byte order mark and CRLF', () => {
    expect(read(`\uFEFF${laptop.replaceAll('\n', '\r\n')}`)).toEqual(read(laptop));
  });

  it('drops CPUs that are not allowed, and keeps the order of the rest', () => {
    expect(objectsOf(read(readTopologyFile('exports/allowed-cpus.xml')), 'core')).toBe('1,5 2,6 3,7');
  });

  it('counts neither a second memory nor an instruction cache', () => {
    const topology = read(readTopologyFile('exports/two-memories.xml'));
    expect(objectsOf(topology, 'numa')).toBe('0-1 2-3 4-5 6-7');
    expect(objectsOf(topology, 'l1')).toBe('0-1 2-3 4-5 6-7');
    expect(topology.objects.l3).toEqual([]);
  });

  it('passes over a NUMA node without CPUs', () => {
    const text = laptop.replace('<object type="NUMANode"', '<object type="NUMANode" cpuset="0x0"/>$&');
    expect(objectsOf(read(text), 'numa')).toBe('0-7');
  });

  it('finds efficiency cores by their type', () => {
    expect(sampleTopology('i7-12700h-hybrid').efficiencyCpus).toEqual(range(12, 19));
  });

  it.each([
    ['a wide step in frequency', { FrequencyMaxMHz: 2000 }, { FrequencyMaxMHz: 3000 }, '0-1,4-5'],
    ['favoured cores', { FrequencyMaxMHz: 4600 }, { FrequencyMaxMHz: 4700 }, ''],
    ['capacity', { LinuxCapacity: 446 }, { LinuxCapacity: 1024 }, '0-1,4-5'],
    ['a ranking alone', {}, {}, '0-1,4-5'],
  ])('judges kinds that differ by %s', (_, slower, faster, expected) => {
    expect(formatCpuList(read(withKinds(['0x33', slower], ['0xcc', faster])).efficiencyCpus)).toBe(expected);
  });

  it.each([
    [laptop.slice(0, 900), 'malformed or cut short'],
    ['<html/>', 'not from hwloc'],
    ['<topology/>', 'holds no <object>'],
    ['<topology version="4.0"/>', 'version 4.0 is newer'],
    ['<topology><object type="Machine"/></topology>', 'no usable CPU'],
    ['<topology><object type="PU"/></topology>', 'a PU has no cpuset'],
    ['<topology><object type="PU" cpuset="0x3"/></topology>', 'more than one CPU'],
    ['<topology><object type="PU" cpuset="zz"/></topology>', 'is not a mask'],
    [`<topology>${'<object>'.repeat(50_000)}`, 'nested too deeply'],
  ])('names the file and the cause of fault %#', (text, cause) => {
    expect(() => read(text)).toThrow(new RegExp(`node\\.txt: .*${cause}`));
  });
});
