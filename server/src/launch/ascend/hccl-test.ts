import type { Device } from '../../catalog/dialect';
import type { Value } from '../../text/value';
import { baseName } from '../command';
import type { Segment } from '../command-line';
import { Arguments } from './arguments';

const PROGRAM = /^(all_reduce|all_gatherv?|reduce|reduce_scatterv?|scatter|broadcast|alltoall(?:vc?)?)_test$/;

/** One of the vendor's benchmarks, under whatever launcher. */
export interface HcclTest {
  readonly program: Value;
  /** The program's name without `_test`. */
  readonly collective: string;
  readonly options: Arguments;
}

export function isHcclTest(program: Value | undefined): boolean {
  return program !== undefined && PROGRAM.test(baseName(program));
}

export function hcclTestOf(segments: readonly Segment[], device?: Device): HcclTest | undefined {
  const segment = segments.find(({ program }) => isHcclTest(program));
  if (!segment?.program) return undefined;
  return {
    program: segment.program,
    collective: baseName(segment.program).replace(/_test$/, ''),
    options: new Arguments('hccl_test', segment.arguments, { dialects: ['process'], device }),
  };
}
