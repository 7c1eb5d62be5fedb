import type { Distribution } from '../../catalog/slurm/distribution';
import { evenShare } from '../../text/collections';

/**
 * How many tasks each node gets. `block` and `cyclic` balance the nodes; they do not fill them.
 * @param room The tasks that fit on each node.
 */
export function shareTasks(tasks: number, room: readonly number[], { nodes, planeSize, pack }: Distribution): number[] {
  if (pack) return shareInRounds(tasks, room, Infinity);
  if (nodes === 'plane') return shareInRounds(tasks, room, planeSize);
  return room.map((_, node) => evenShare(tasks, room.length, node));
}

/** For each rank, its node and its number among that node's tasks. */
export function numberRanks<Node extends { readonly tasks: number }>(
  nodes: readonly Node[],
  distribution: Distribution,
): { node: Node; local: number }[] {
  const runLength = distribution.nodes === 'block' ? Infinity : distribution.planeSize;
  const ranks: { node: Node; local: number }[] = [];
  let waiting = nodes;
  for (let dealt = 0; waiting.length > 0; dealt += runLength) {
    const roundEnd = dealt + runLength;
    for (const node of waiting) {
      for (let local = dealt; local < Math.min(roundEnd, node.tasks); local++) ranks.push({ node, local });
    }
    waiting = waiting.filter(({ tasks }) => tasks > roundEnd);
  }
  return ranks;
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
