import { dirname, join } from 'node:path';
import picomatch from 'picomatch';
import { createCatalog } from '../catalog/catalog';
import type { Context, Hardware } from '../launch/context';
import { expandHostList } from '../syntax/host-list';
import { cached, lazy } from '../text/collections';
import type { FileReader } from '../text/files';
import type { Value } from '../text/value';
import { choose, findTopology, type Surroundings } from './choices';
import { CONFIG_FILE, readConfig, type Config, type ConfigFile } from './config';

/** The `rankwise.yaml` that governs a folder. */
export interface Project extends ConfigFile {
  readonly source: Value;
  readonly folder: string;
  readonly catalog: Context['catalog'];
}

const builtInCatalog = lazy(() => createCatalog());
const projects = new WeakMap<Value, Project>();

/** The nearest one in the folder or above it. */
export function findProject(start: string, files: FileReader): Project | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    const { source } = files.read(join(folder, CONFIG_FILE));
    if (source) return cached(projects, source, () => openProject(source, folder));
    if (dirname(folder) === folder) return undefined;
  }
}

export function bareContext(files: FileReader, project: Project | undefined): Context {
  return {
    files,
    catalog: project?.catalog ?? builtInCatalog(),
    hardware: { topologyOf: () => undefined },
    supplied: new Map(),
  };
}

/** Throws an InputError for a topology or a name that cannot be followed. */
export function withProject(context: Context, { config, folder }: Project, surroundings: Surroundings): Context {
  const chosen = choose(context, config, folder, surroundings);
  return { ...chosen, hardware: byHost(config.nodes ?? [], chosen.hardware, folder, surroundings) };
}

function openProject(source: Value, folder: string): Project {
  const file = readConfig(source);
  const { parameters } = file.config;
  return { ...file, source, folder, catalog: parameters ? createCatalog(parameters) : builtInCatalog() };
}

function byHost(
  nodes: NonNullable<Config['nodes']>,
  otherwise: Hardware,
  folder: string,
  surroundings: Surroundings,
): Hardware {
  const types = nodes.map(({ hosts, topology }) => ({
    has: hostMatcher(hosts),
    topology: findTopology(topology, folder, surroundings),
  }));
  return {
    topologyOf: (host) => types.find(({ has }) => has(host))?.topology ?? otherwise.topologyOf(host),
    typical: types[0]?.topology,
  };
}

/** `gpu*`, `node[01-16]`, or a comma list of those. */
function hostMatcher(pattern: string): (host: string) => boolean {
  const { hosts = [] } = expandHostList(pattern);
  const isWild = (name: string): boolean => /[*?]/.test(name);
  const names = new Set(hosts);
  const matchesWild = picomatch(hosts.filter(isWild));
  return (host) => names.has(host) || matchesWild(host);
}
