import { xoroshiro128plus } from 'pure-rand';
import type { Graph } from './graph';

/** Gives a whole number from 0 up to, but not including, `bound`. */
export type Random = (bound: number) => number;

/** How hard to look for a good partition. All the partitions of one job share it. */
export interface Search {
  /** Attempts at each bisection. */
  readonly tries: number;
  readonly random: Random;
  readonly onTry: (vertices: number) => void;
}

/**
 * Effort follows from the size of the graph and never from a clock, so that results repeat exactly.
 * `onProgress` gets rising fractions below 1, estimated from the number of parts that the job will end up in.
 */
export function searchFor(graph: Graph, parts: number, onProgress?: (fraction: number) => void): Search {
  const tries = triesFor(graph);
  const expectedWork = graph.vertexCount * (tries * (Math.log2(parts) + 1) + PAIR_WORK_PER_VERTEX);
  const generator = xoroshiro128plus(SEED);
  let work = 0;
  let reportedPercent = 0;
  return {
    tries,
    random: (bound) => (generator.unsafeNext() >>> 1) % bound,
    onTry(vertices) {
      work += vertices;
      const percent = Math.min(99, Math.floor((100 * work) / expectedWork));
      if (percent > reportedPercent) onProgress?.(percent / 100);
      reportedPercent = percent;
    },
  };
}

const SEED = 1;
const TRIES = { least: 3, usual: 7, most: 63, timesVertices: 30_000, timesEdges: 2_000_000 };
/** Roughly how often a vertex is bisected again while neighbouring parts are redivided. */
const PAIR_WORK_PER_VERTEX = 10;

/** Small jobs can afford more tries than usual, and jobs with very many edges only fewer. */
function triesFor({ vertexCount, starts }: Graph): number {
  const wanted = Math.max(TRIES.usual, TRIES.timesVertices / vertexCount);
  const affordable = Math.max(TRIES.least, TRIES.timesEdges / (starts[vertexCount] ?? 0));
  return Math.round(Math.min(TRIES.most, wanted, affordable));
}
