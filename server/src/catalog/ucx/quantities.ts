/** UCX and UCG read values with the same parser. These give what it makes of a text; nothing if it rejects it. */

const SIZE_UNITS = 'bkmgt';
const KIBI = 1024;
const SECONDS_IN: Readonly<Record<string, number>> = { m: 60, s: 1, ms: 1e-3, us: 1e-6, ns: 1e-9 };

export function parseUcxBool(text: string): boolean | undefined {
  // Only the words that every release knows may be written in any letter case.
  if (/^(y|yes|1)$/i.test(text) || text === 'on') return true;
  return /^(n|no|0)$/i.test(text) || text === 'off' ? false : undefined;
}

/** The leading digits count, and the rest is skipped. */
export function parseUcxInteger(text: string): number | undefined {
  const number = parseInt(text);
  return Number.isNaN(number) ? undefined : number;
}

/** In bytes. */
export function parseUcxSize(text: string): number | 'auto' | undefined {
  if (/^auto$/i.test(text)) return 'auto';
  if (/^inf$/i.test(text)) return Infinity;
  const [, digits, unit = 'b'] = /^\s*([-+]?\d+)(?:([bkmgt])(?:b.*)?)?$/i.exec(text) ?? [];
  return digits === undefined ? undefined : Number(digits) * bytesIn(unit);
}

/** In seconds. */
export function parseUcxTime(text: string): number | undefined {
  if (/^inf$/i.test(text)) return Infinity;
  const [, number, unit] = /^\s*([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)(?:([mun]s|[ms]$).*)?$/.exec(text) ?? [];
  return number === undefined ? undefined : Number(number) * (SECONDS_IN[unit ?? 's'] ?? 1);
}

/** The bytes that a unit's letter stands for. */
export function bytesIn(unit: string): number {
  return KIBI ** SIZE_UNITS.indexOf(unit.toLowerCase());
}
