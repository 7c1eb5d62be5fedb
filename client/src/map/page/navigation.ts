const DIRECTIONS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
} as const;

/** How much more a step aside counts than a step ahead, so that the focus keeps to its row or column. */
const SIDEWAYS_COST = 8;

type Direction = keyof typeof DIRECTIONS;

export function isDirection(key: string): key is Direction {
  return key in DIRECTIONS;
}

/** The tile that an arrow key leads to. */
export function nearestIn<Tile extends Element>(key: Direction, from: Tile, tiles: readonly Tile[]): Tile | undefined {
  const direction = DIRECTIONS[key];
  const origin = centreOf(from);
  let best: { tile: Tile; cost: number } | undefined;
  for (const tile of tiles) {
    const centre = centreOf(tile);
    const [dx, dy] = [centre.x - origin.x, centre.y - origin.y];
    const ahead = dx * direction.x + dy * direction.y;
    const cost = ahead + SIDEWAYS_COST * Math.abs(dx * direction.y + dy * direction.x);
    if (ahead > 1 && (!best || cost < best.cost)) best = { tile, cost };
  }
  return best?.tile;
}

function centreOf(tile: Element): { x: number; y: number } {
  const { x, y, width, height } = tile.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
