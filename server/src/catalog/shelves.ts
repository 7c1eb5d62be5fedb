import { lazy } from '../text/collections';
import hccl from './ascend/parameters.yaml';
import ascendRuntime from './ascend/runtime.yaml';
import torchNpu from './ascend/torch-npu.yaml';
import type { Parameter, ParameterFile, ParameterRecord } from './parameter';
import { grammarOf } from './types';

/** Records that are loaded together, when a name with one of their prefixes is first looked up. */
export interface Shelf {
  readonly prefixes: readonly string[];
  readonly parameters: () => ReadonlyMap<string, Parameter>;
}

export const BUILT_IN_SHELVES: readonly Shelf[] = [
  // Many Ascend names have no prefix, such as RANK_ID.
  shelfOfFiles(['', 'HCCL_', 'ASCEND_'], [hccl, torchNpu, ascendRuntime]),
];

/** Records of the same name are merged, and the later one's fields win. */
export function shelf(prefixes: readonly string[], load: () => readonly ParameterRecord[]): Shelf {
  const parameters = lazy(() => {
    const records = new Map<string, ParameterRecord>();
    for (const record of load()) records.set(record.name, { ...records.get(record.name), ...record });
    return new Map(Array.from(records, ([name, record]) => [name, toParameter(record)]));
  });
  return { prefixes, parameters };
}

function shelfOfFiles(prefixes: readonly string[], files: readonly (() => unknown)[]): Shelf {
  return shelf(prefixes, () =>
    files.flatMap((load) => {
      const { defaults, parameters } = load() as ParameterFile;
      return parameters.map((record) => ({ ...defaults, ...record }));
    }),
  );
}

function toParameter(record: ParameterRecord): Parameter {
  return { library: 'own', ...record, grammar: grammarOf(record) };
}
