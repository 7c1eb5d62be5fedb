/** The launcher inside Open MPI: ORTE in 4.1 and Hyper MPI, PRRTE in 5.0. */
export type Runtime = 'orte' | 'prrte';

export const RUNTIME_TITLES: Readonly<Record<Runtime, string>> = { orte: 'Open MPI 4.1', prrte: 'Open MPI 5.0' };

export function otherRuntime(runtime: Runtime): Runtime {
  return runtime === 'orte' ? 'prrte' : 'orte';
}

/** A number as both runtimes read one: its leading digits, and 0 when there are none. */
export function leadingNumber(text: string): number {
  return parseInt(text, 10) || 0;
}

export function isWholeNumber(text: string): boolean {
  return /^\d+$/.test(text);
}
