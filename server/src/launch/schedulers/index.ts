import { parseHeader } from '../../syntax/slurm/directives';
import type { Value } from '../../text/value';
import type { Allocation } from '../allocation';
import type { Context } from '../context';
import { withinHostLimit } from './hosts';
import { readLsfHeader } from './lsf';
import { readPbsHeader } from './pbs';
import { readSbatchHeader } from './sbatch';

/** Slurm comes first, since sbatch also accepts the others' lines. */
const SCHEDULERS = [
  { marker: '#SBATCH', read: readSbatchHeader },
  { marker: '#PBS', read: readPbsHeader },
  { marker: '#BSUB', read: readLsfHeader },
] as const;

/** The allocation that a script's `#SBATCH`, `#PBS` or `#BSUB` header asks for. */
export function readHeader(source: Value, context: Context): Allocation | undefined {
  for (const { marker, read } of SCHEDULERS) {
    if (!source.text.includes(marker)) continue;
    const header = parseHeader(source, marker);
    const firstLine = header.directives[0]?.line ?? header.late[0];
    if (firstLine) return withinHostLimit(read(header, firstLine, source, context));
  }
  return undefined;
}
