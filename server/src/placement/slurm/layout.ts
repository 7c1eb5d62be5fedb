import type { Distribution } from '../../catalog/slurm/distribution';
import { evenShare } from '../../launch/schedulers/hosts';

/**
 * How many tasks each node gets. `block` and `cyclic` balance the nodes; they do not fill them.
 * @param room The tasks that fit on each node.
 */
export function shareTasks(tasks: number, room: readonly number[], { nodes, planeSize, pack }: Distribution): number[] {
  if (pack) return shareInRounds(tasks, room, Infinity);
  if (nodes === 'plane') return shareInRounds(tasks, room, planeSize);
  return room.map((_, node) => evenShare(tasks, room.length, node));
}

/** The node of each rank. */
export function numberRanks(shares: readonly number[], { nodes, planeSize }: Distribution): number[] {
  const runLength = nodes === 'block' ? Infinity : planeSize;
  const nodeOfRank: number[] = [];
  let waiting = shares.map((left, node) => ({ node, left }));
  while (waiting.length > 0) {
    for (const entry of waiting) {
      const run = Math.min(runLength, entry.left);
      for (let taken = 0; taken < run; taken++) nodeOfRank.push(entry.node);
      entry.left -= run;
    }
    waiting = waiting.filter(({ left }) => left > 0);
  }
  return nodeOfRank;
}

/** Every node gets one task. Each round then raises every node that has room by up to `step`. */
function shareInRounds(tasks: number, room: readonly number[], step: number): number[] {
  const nodes = room.map((limit) => ({ limit, share: 1 }));
  let left = tasks - nodes.length;
  let open = nodes;
  for (let level = step; left > 0 && open.length > 0; level += step) {
    for (const node of open) {
      const added = Math.max(0, Math.min(left, Math.min(level, node.limit) - node.share));
      node.share += added;
      left -= added;
    }
    open = open.filter(({ limit, share }) => share < limit);
  }
  // What does not fit stays on the last node, where the caller sees the excess.
  return nodes.map(({ share }, index) => (index === nodes.length - 1 ? share + left : share));
}
