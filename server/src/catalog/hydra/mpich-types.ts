import type { Grammar } from '../grammar';
import type { ParameterRecord } from '../parameter';
import { INTEL_MPI, MPICH } from './options';

/** Intel MPI shares MPICH's names and passes over bad values, so they are errors only where it is ruled out. */
export function underMpich(type: (record: ParameterRecord) => Grammar): (record: ParameterRecord) => Grammar {
  return (record) => {
    const grammar = type(record);
    return {
      ...grammar,
      check(text, context) {
        const mayBeIntel = context.dialects.includes(INTEL_MPI);
        if (mayBeIntel && !context.dialects.includes(MPICH)) return [];
        const problems = grammar.check?.(text, context) ?? [];
        return mayBeIntel ? problems.map((problem) => ({ ...problem, severity: 'warning' })) : problems;
      },
    };
  };
}
