import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError } from '../text/input-error';
import { LIMITS } from '../text/limits';
import { byLevel, type HostParts } from './build';
import { type CpuSet, parseHexMask, unionAll } from './cpu-set';
import type { Level } from './topology';

const NEWEST_VERSION = 3;
const DIGITS_PER_WORD = 8;
const INSTRUCTION_CACHE = '2';

/** `Socket` and `Cache` are version 1's words; its caches give their level as `depth`. */
const LEVEL_OF_TYPE = new Map<string, Level>([
  ['Package', 'package'],
  ['Socket', 'package'],
  ['NUMANode', 'numa'],
  ['L3Cache', 'l3'],
  ['L2Cache', 'l2'],
  ['L1Cache', 'l1'],
  ['Core', 'core'],
  ['PU', 'thread'],
]);

/** Reads the output of `lstopo --of xml`. */
export function readHwlocXml(text: string): HostParts {
  const root = parseRoot(text);
  const [machine] = childrenNamed(root, 'object');
  if (!machine) throw new InputError('its <topology> element holds no <object>');

  const objects = byLevel((): CpuSet[] => []);
  collectObjects(machine, objects);
  return {
    objects,
    efficiencyCpus: efficiencyCpus(childrenNamed(root, 'cpukind')),
    allowedCpus: machine.attributes.allowed_cpuset === undefined ? undefined : readMask(machine, 'allowed_cpuset'),
  };
}

function parseRoot(text: string): XmlElement {
  const root = parseDocument(text);
  if (root?.name !== 'topology') throw new InputError('it is XML, but not from hwloc: the root is not <topology>');
  const version = root.attributes.version ?? '1';
  if (parseInt(version, 10) > NEWEST_VERSION) {
    throw new InputError(`hwloc XML version ${version} is newer than the versions known, 1 to ${NEWEST_VERSION}`);
  }
  return root;
}

function parseDocument(text: string): XmlElement | null {
  try {
    return parseXml(text).root;
  } catch (error) {
    if (error instanceof RangeError) throw new InputError('its XML elements are nested too deeply');
    if (!(error instanceof XmlError)) throw error;
    throw new InputError(`the XML is malformed or cut short: ${error.message.split('\n', 1).join('')}`);
  }
}

/** hwloc numbers the objects of a level depth first, and a memory after those of the objects below its parent. */
function collectObjects(element: XmlElement, objects: Record<Level, CpuSet[]>): void {
  const children = childrenNamed(element, 'object');
  for (const child of children.filter((child) => !isMemory(child))) collectObjects(child, objects);
  for (const child of children.filter(isMemory)) collectObjects(child, objects);
  const level = levelOf(element);
  if (level) objects[level].push(readMask(element, 'cpuset'));
}

function isMemory(element: XmlElement): boolean {
  return element.attributes.type === 'NUMANode' || element.attributes.type === 'MemCache';
}

function levelOf({ attributes }: XmlElement): Level | undefined {
  if (attributes.type !== 'Cache') return LEVEL_OF_TYPE.get(attributes.type ?? '');
  return attributes.cache_type === INSTRUCTION_CACHE ? undefined : LEVEL_OF_TYPE.get(`L${attributes.depth ?? ''}Cache`);
}

function efficiencyCpus(kinds: readonly XmlElement[]): CpuSet {
  const isAtom = (kind: XmlElement): boolean => infoValue(kind, 'CoreType') === 'IntelAtom';
  return unionAll(kinds.filter(isAtom).map((kind) => readMask(kind, 'cpuset')));
}

function infoValue(element: XmlElement, name: string): string | undefined {
  return childrenNamed(element, 'info').find((info) => info.attributes.name === name)?.attributes.value;
}

/** A mask is 32-bit words between commas, highest first; a word of zeros may be left out. */
function readMask(element: XmlElement, attribute: string): CpuSet {
  const mask = element.attributes[attribute];
  const owner = element.attributes.type ?? element.name;
  if (mask === undefined) throw new InputError(`a ${owner} has no ${attribute}`);
  const words = mask.split(',').map((word) => word.replace(/^0x/, '').padStart(DIGITS_PER_WORD, '0'));
  const cpus = parseHexMask(words.join(''));
  if (!cpus) throw new InputError(`the ${attribute} of a ${owner} is not a mask of CPUs below ${LIMITS.cpus}`);
  return cpus;
}

function childrenNamed(element: XmlElement, name: string): XmlElement[] {
  return element.children.filter((child): child is XmlElement => child instanceof XmlElement && child.name === name);
}
