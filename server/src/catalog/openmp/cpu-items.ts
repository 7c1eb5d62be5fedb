import { LIMITS } from '../../text/limits';

/** `count` numbers from `first`, `stride` apart; no more than a host can have CPUs. */
export function progression(first: number, count: number, stride: number): number[] {
  return Array.from({ length: Math.min(count, LIMITS.cpus) }, (_unused, index) => first + index * stride);
}

/** The CPUs of `n`, `m-n` or `m-n:stride`. */
export function parseCpuRange(text: string): number[] | undefined {
  const [, first, last = first, stride = '1'] = /^(\d+)(?:-(\d+)(?::(\d+))?)?$/.exec(text) ?? [];
  if (first === undefined || Number(last) < Number(first) || Number(stride) === 0) return undefined;
  // Such a number overflows in the runtime too.
  if (Math.max(Number(last), Number(stride)) >= 2 ** 64) return undefined;
  return progression(Number(first), Math.floor((Number(last) - Number(first)) / Number(stride)) + 1, Number(stride));
}

/** The CPU of each thread in turn, from a value of `GOMP_CPU_AFFINITY`. */
export function parseGompAffinity(text: string): number[] | undefined {
  const cpus: number[] = [];
  for (const item of text.trim().split(/[\s,]+/)) {
    const range = parseCpuRange(item);
    if (!range) return undefined;
    cpus.push(...range);
    if (cpus.length >= LIMITS.cpus) break;
  }
  return cpus;
}

/** The first few items, for an explanation. */
export function sampleOf(items: readonly string[]): string {
  const most = 8;
  return items.slice(0, most).join(', ') + (items.length > most ? ', …' : '');
}
