import type { Dialect } from '../../catalog/dialect';
import { itemsAt, nodeAt, parseYamlDocuments, scalarAt, type YamlNode } from '../../syntax/yaml';
import type { Value } from '../../text/value';
import type { Allocation } from '../allocation';
import type { Setting } from '../settings';
import { settingsOf, wordsOf } from './container';
import { readMpiJob } from './mpi-job';

/** What one container of a Kubernetes job runs. */
export interface Container {
  /** `command`, then `args`. None if the image decides what runs. */
  readonly words: readonly Value[];
  readonly settings: readonly Setting[];
  /** The hosts that an MPIJob's operator hands to its launcher. */
  readonly allocation?: Allocation;
  readonly dialects?: readonly Dialect[];
}

/** Job, MPIJob, PyTorchJob, Volcano's Job and their like, JobSet and Pod. */
const JOB_KIND = /Job(?:Set)?$|^Pod$/;
const HELM_ACTION = /(?<!\$)\{\{/;
/** Containers read from one file. Aliases let a short file repeat a long command in very many. */
const MOST_CONTAINERS = 256;

/** The containers of a file's job manifests. Other YAML, broken YAML and Helm templates have none. */
export function readManifest(source: Value): Container[] {
  if (!source.text.includes('containers') || HELM_ACTION.test(source.text)) return [];
  const resources = parseYamlDocuments(source).flatMap((document) =>
    scalarAt(document, 'kind')?.text === 'List' ? itemsAt(document, 'items') : [document],
  );
  const seen = new Set<YamlNode>();
  const found = resources.filter(isJob).flatMap((job) => {
    const launchers = containersIn(mpiLauncherOf(job), seen).map((node) => ({ node, mpiJob: job }));
    return [...launchers, ...containersIn(nodeAt(job, 'spec'), seen).map((node) => ({ node, mpiJob: undefined }))];
  });
  return found.slice(0, MOST_CONTAINERS).map(({ node, mpiJob }) => ({
    words: wordsOf(node),
    settings: settingsOf(node),
    ...(mpiJob && readMpiJob(mpiJob)),
  }));
}

function isJob(resource: YamlNode): boolean {
  return scalarAt(resource, 'apiVersion') !== undefined && JOB_KIND.test(scalarAt(resource, 'kind')?.text ?? '');
}

function mpiLauncherOf(job: YamlNode): YamlNode | undefined {
  return scalarAt(job, 'kind')?.text === 'MPIJob' ? nodeAt(job, 'spec', 'mpiReplicaSpecs', 'Launcher') : undefined;
}

/** Each kind of job nests its pod templates differently, but all call the list `containers`. */
function containersIn(root: YamlNode | undefined, seen: Set<YamlNode>): YamlNode[] {
  const containers: YamlNode[] = [];
  const queue = root ? [{ node: root, isContainer: false }] : [];
  for (const { node, isContainer } of queue) {
    if (seen.has(node) || node.kind === 'scalar') continue;
    seen.add(node);
    if (isContainer && node.kind === 'map') containers.push(node);
    else if (node.kind === 'list') for (const item of node.items) queue.push({ node: item, isContainer });
    else for (const [key, child] of node.entries) queue.push({ node: child, isContainer: key === 'containers' });
  }
  return containers;
}
