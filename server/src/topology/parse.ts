import { InputError } from '../text/input-error';
import { buildTopology } from './build';
import { readHwlocXml } from './hwloc-xml';
import type { Topology } from './topology';

/** Throws an `InputError` that names the file and the cause. */
export function parseTopology(name: string, text: string): Topology {
  try {
    return buildTopology(name, readHwlocXml(text.trim()));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`Cannot read the topology ${name}: ${error.message}.`);
  }
}
