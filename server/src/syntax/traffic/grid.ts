import { InputError } from '../../text/input-error';
import { checkRankCount, Flows, type Traffic } from './traffic';

export function isGridShape(text: string): boolean {
  return /^\d+(?:x\d+)+$/i.test(text);
}

/** Nearest-neighbour exchange on a grid such as `16x16x8`. The last axis varies fastest, as in MPI_Cart_create. */
export function gridTraffic(shape: string, periodic: boolean): Traffic {
  const lengths = shape.split(/x/i).map(Number);
  const ranks = lengths.reduce((product, length) => product * length);
  checkRankCount(ranks, `The grid ${shape}`);
  if (!(ranks > 1)) throw new InputError(`The grid ${shape} has no neighbours. Give the ranks along each axis: 8x8x4.`);

  const flows = new Flows();
  let stride = ranks;
  for (const length of lengths.filter((axis) => axis > 1)) {
    stride /= length;
    for (let rank = 0; rank < ranks; rank++) {
      const isLast = Math.floor(rank / stride) % length === length - 1;
      if (isLast && !periodic) continue;
      const neighbour = isLast ? rank - (length - 1) * stride : rank + stride;
      flows.add(rank, neighbour, 1);
      flows.add(neighbour, rank, 1);
    }
  }
  return flows.toTraffic(ranks, 'messages');
}
