/** Both ends included. Empty when `last` is below `first`. */
export interface NumberRange {
  readonly first: number;
  readonly last: number;
}

export function formatRange({ first, last }: NumberRange): string {
  return first === last ? String(first) : `${first}-${last}`;
}

/** The stretches without a gap among ascending numbers. */
export function rangesOf(numbers: readonly number[]): NumberRange[] {
  const ranges: { first: number; last: number }[] = [];
  for (const number of numbers) {
    const open = ranges.at(-1);
    if (open?.last === number - 1) open.last = number;
    else ranges.push({ first: number, last: number });
  }
  return ranges;
}

/** Ascending. Walking the ranges in order expands each number once, however often they repeat it. */
export function expandRanges(ranges: readonly NumberRange[]): number[] {
  const numbers: number[] = [];
  for (const { first, last } of [...ranges].sort((left, right) => left.first - right.first)) {
    for (let number = Math.max(first, (numbers.at(-1) ?? -1) + 1); number <= last; number++) numbers.push(number);
  }
  return numbers;
}
