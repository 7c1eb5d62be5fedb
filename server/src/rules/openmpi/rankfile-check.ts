import { isRankfile } from '../../launch/openmpi/formats';
import { RankfileUse } from '../../placement/openmpi/rankfile-use';
import type { Report } from '../../text/report';
import type { Rule } from '../rule';

/** A rule's check of every rankfile, alone or as a launch uses it. The simulator refuses on the same reports. */
export function rankfileCheck(check: (use: RankfileUse) => readonly Report[]): NonNullable<Rule['file']> {
  return (file, { context, launch }) => (isRankfile(file) ? check(RankfileUse.of(file, context.hardware, launch)) : []);
}
