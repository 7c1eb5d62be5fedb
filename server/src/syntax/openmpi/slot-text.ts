import type { NumberRange } from '../../text/ranges';
import { leadingNumber, type Runtime } from './runtime';

/** Its numbers are hwloc's logical ones. */
export type Selection =
  /** Cores, or hardware threads, numbered across the host. */
  | ({ readonly kind: 'units' } & NumberRange)
  | ({ readonly kind: 'cores'; readonly package: number } & NumberRange)
  | ({ readonly kind: 'packages' } & NumberRange)
  | { readonly kind: 'host' };

const NO_CORES: NumberRange = { first: 0, last: -1 };

/** What a runtime makes of the text after `slot=`, quirks included. Undefined if it refuses the text. */
export function readSlotText(text: string, runtime: Runtime): readonly Selection[] | undefined {
  const selections = fields(text, ';').flatMap((piece) => readPiece(piece, runtime));
  return selections.every((selection) => selection !== undefined) ? selections : undefined;
}

/**
 * What a person means by `0:1,3,1:0-2`, spelt so that both runtimes agree: `0:1;0:3;1:0-2`.
 * Undefined for text of any other form.
 */
export function portableSlotText(text: string): string | undefined {
  const pieces: string[] = [];
  for (const piece of fields(text, ';')) {
    let current: string | undefined;
    for (const item of fields(piece, ',')) {
      const [, named = current, cores] = /^(?:[SP]?(\d+):)?C?(\d+(?:-\d+)?|\*)$/i.exec(item) ?? [];
      if (cores === undefined || (named === undefined && cores === '*')) return undefined;
      current = named;
      pieces.push(current === undefined ? cores : `${current}:${cores}`);
    }
  }
  return pieces.join(';');
}

/** Undefined for more than two ends. */
function readRange(text: string): NumberRange | undefined {
  const [first = '', last = first, ...more] = fields(text, '-');
  return more.length > 0 ? undefined : { first: leadingNumber(first), last: leadingNumber(last) };
}

function readPiece(piece: string, runtime: Runtime): (Selection | undefined)[] {
  const namesPackage = (runtime === 'orte' ? /^s/i : /^[sp]/i).test(piece);
  const body = namesPackage ? piece.slice(1) : piece;
  if (body.includes(':')) return (runtime === 'orte' ? fields(body, ',') : [body]).flatMap(readPackageCores);
  return fields(body, ',').map((item) => {
    if (namesPackage && item.startsWith('*')) return { kind: 'host' };
    const range = readRange(item);
    return range && { kind: namesPackage ? 'packages' : 'units', ...range };
  });
}

function readPackageCores(text: string): (Selection | undefined)[] {
  const [head = '', ...coreFields] = fields(text, ':');
  const number = leadingNumber(head);
  if (coreFields.length === 0) return [{ kind: 'cores', package: number, ...NO_CORES }];
  return coreFields.flatMap((field): (Selection | undefined)[] => {
    const cores = field.replace(/^c/i, '');
    if (cores.startsWith('*')) return [{ kind: 'packages', first: number, last: number }];
    const ranges = (cores.includes('-') ? [cores] : fields(cores, ',')).map(readRange);
    return ranges.map((range) => range && { kind: 'cores', package: number, ...range });
  });
}

/** Both runtimes skip empty fields. */
function fields(text: string, separator: string): string[] {
  return text.split(separator).filter(Boolean);
}
