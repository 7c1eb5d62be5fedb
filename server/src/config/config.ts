import { parseDocument } from 'yaml';
import type { ParameterRecord } from '../catalog/parameter';
import type { Fault, Severity } from '../text/report';
import type { Value } from '../text/value';

export const CONFIG_FILE = 'rankwise.yaml';

/** The content of `rankwise.yaml`. Paths in it are relative to its folder. */
export interface Config {
  readonly mpi?: string;
  readonly topology?: string;
  readonly device?: string;
  readonly npuTopology?: string;
  /** The first entry whose pattern matches a host gives its topology. */
  readonly nodes?: readonly { readonly hosts: string; readonly topology: string }[];
  readonly assume?: Readonly<Record<string, string | number>>;
  readonly rules?: Readonly<Record<string, Severity | 'off'>>;
  readonly parameters?: readonly ParameterRecord[];
  readonly jobs?: Readonly<Record<string, unknown>>;
}

export interface ConfigFile {
  /** The parts that are valid. */
  readonly config: Config;
  readonly faults: readonly Fault[];
}

export function readConfig(source: Value): ConfigFile {
  return { config: (parseDocument(source.text).toJS() as Config | null) ?? {}, faults: [] };
}
