import type { Value } from '../../text/value';
import type { Allocation } from '../allocation';
import type { Context } from '../context';

/** The allocation that a script's `#SBATCH`, `#PBS` or `#BSUB` header asks for. */
export const readHeader: (source: Value, context: Context) => Allocation | undefined = () => undefined;
