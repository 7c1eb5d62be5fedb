import type { ReportedLaunch } from '../../../server/src/features/run-report';

/** The index of the launch whose verdict stands for a run. A later success must not hide a doubt. */
export function launchToShow(launches: readonly Pick<ReportedLaunch, 'pinning'>[]): number {
  const verdicts = launches.map(({ pinning }) => pinning);
  if (verdicts.includes('differs')) return verdicts.indexOf('differs');
  return verdicts.includes('unverified') ? verdicts.indexOf('unverified') : verdicts.length - 1;
}
