import { basename, dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Analysis } from '../analysis/analysis';
import type { Edit } from '../edits/edits';
import { LocalJob, statusAfter } from './processes';
import { QUIET_MILLISECONDS } from './reporter';
import { writeCopy } from './script-copy';
import type { Session } from './session';
import { HOOK_VARIABLE } from './shell-code';
import { WatchedLaunch } from './watched-launch';

const BACKGROUND = /(?<![&<>|])&(?![&>])|\bsetsid\b/;
const POLL_MILLISECONDS = 100;
/** How long the ranks that a script leaves in the background get to report. Python may take that long to load. */
const STRAGGLER_MILLISECONDS = 120_000;

/** Runs an edited copy of the script on this machine, and gives its exit status. */
export async function runHere(
  analysis: Analysis,
  edits: readonly Edit[],
  args: readonly string[],
  session: Session,
): Promise<number> {
  const hook = await session.observer.open('machine');
  const { file } = analysis.source.site;
  const invocation = { name: `./${basename(file)}`, folder: dirname(file), oldFolder: process.env.OLDPWD };
  const { words, folder } = writeCopy(analysis, edits, session.scratch, invocation);
  const job = new LocalJob({ words: [...words, ...args], folder }, { [HOOK_VARIABLE]: hook, PWD: dirname(file) });
  const status = await Promise.race([job.status, session.stopRequest.then(statusAfter)]);
  const scripts = [analysis, ...Array.from(session.children.followed, (child) => child.analysis)];
  await awaitStragglers(
    job,
    session,
    scripts.some(({ source }) => BACKGROUND.test(source.text)),
  );
  if (!session.stopSignal) return status;
  await job.stop();
  return statusAfter(session.stopSignal);
}

/** A script may end before the ranks that it has put in the background have started. They go on without us. */
async function awaitStragglers(job: LocalJob, session: Session, usesBackground: boolean): Promise<void> {
  const end = Date.now();
  const isPending = (): boolean => {
    const isStarting = session.observer.launches.some(
      (launch) => launch instanceof WatchedLaunch && !launch.hasStarted,
    );
    // Looking through the machine's processes takes a while, so it needs a reason.
    if (!isStarting && !usesBackground) return false;
    return Math.min(session.silence, Date.now() - end) < (isStarting ? STRAGGLER_MILLISECONDS : QUIET_MILLISECONDS);
  };
  while (!session.stopSignal && isPending() && job.isAlive()) await sleep(POLL_MILLISECONDS);
}
