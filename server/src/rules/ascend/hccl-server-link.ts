import type { Report } from '../../text/report';
import type { Rule } from '../rule';
import { pointingAt, removalOf, spelled } from '../settings';
import { trainingWith } from './examples';
import { onAscend, type Job } from './job';
import { changing, setting } from './wording';

const PCIE = 'HCCL_INTRA_PCIE_ENABLE';
const ROCE = 'HCCL_INTRA_ROCE_ENABLE';

export const hcclServerLink: Rule = {
  id: 'hccl-server-link',
  manual: {
    summary: 'The two variables that choose the link within a server do not choose one.',
    explanation: `HCCL refuses \`${PCIE}\` and \`${ROCE}\` both at 1, and either at 0 while the other is unset, even if 0 is its default. Both at 0 means PCIe.`,
    bad: trainingWith(`${ROCE}=0`),
    good: trainingWith(`${PCIE}=1`, `${ROCE}=0`),
  },
  settings: onAscend((job) => [...bothOn(job), ...offAlone(job, PCIE, ROCE), ...offAlone(job, ROCE, PCIE)]),
};

function bothOn(job: Job): Report[] {
  const pcie = job.having(PCIE, '1');
  const roce = job.having(ROCE, '1');
  if (!pcie || !roce) return [];
  return [
    {
      severity: 'error',
      at: roce.span,
      message: `${spelled(roce)} and ${spelled(pcie)} ask for both links at once, so HCCL does not start (EI0001). Set one of them to 0.`,
      related: [pointingAt(pcie)],
      repairs: [changing(pcie, '0'), changing(roce, '0')],
    },
  ];
}

function offAlone(job: Job, name: string, partner: string): Report[] {
  const off = job.having(name, '0');
  if (!off || !job.settings.isUnset(partner)) return [];
  return [
    {
      severity: 'error',
      at: off.span,
      message: `${spelled(off)} without \`${partner}\` leaves no link, so HCCL does not start (EI0001). Set that to 1, or set neither.`,
      repairs: [setting(job, partner, '1', off), ...removalOf(off)],
    },
  ];
}
