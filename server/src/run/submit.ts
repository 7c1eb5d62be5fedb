import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, existsSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Analysis } from '../analysis/analysis';
import type { Edit } from '../edits/edits';
import { jobEnvironment, statusAfter } from './processes';
import type { Voice } from './reporter';
import { batchCopy } from './script-copy';
import type { Session } from './session';
import { HOOK_VARIABLE } from './shell-code';
import { outputFiles, parseJobRecords, queueState, statusOf, type JobRecord } from './slurm-job';

/** The controller serves a whole cluster, so it is asked less often as time goes by. */
const POLL_MILLISECONDS = { first: 250, growth: 1.2, longest: 10_000 };
const OUTPUT_MILLISECONDS = 250;
const REFUSED = 1;
const NO_CLUSTER = /configuration source|configuration file|contact slurm controller|Socket timed out|munge/i;

/** Submits a copy of the script and follows the job. Gives its exit status, or null if it goes on without us. */
export async function submit(
  analysis: Analysis,
  edits: readonly Edit[],
  args: readonly string[],
  session: Session,
  voice: Voice,
): Promise<number | null> {
  const { file } = analysis.source.site;
  const hook = await session.observer.open('network');
  // The copy has the script's own name, which is the job's unless the header gives another.
  const copy = join(session.scratch, basename(file));
  writeFileSync(copy, batchCopy(analysis, edits, hook));
  const answer = await slurm('sbatch', ['--parsable', copy, ...args], dirname(file), { [HOOK_VARIABLE]: hook });
  process.stderr.write(answer.errors);
  const jobId = /^\d+(?=;|$)/m.exec(answer.output)?.[0];
  if (jobId === undefined) {
    voice.say(refusalHint(answer.errors, voice.showPath(file)));
    return answer.status || REFUSED;
  }
  session.reporter.jobId = jobId;
  session.reporter.save(null);
  voice.say(`submitted Slurm job ${jobId}`);
  const status = await follow(jobId, session, voice);
  return session.stopSignal ? leave(jobId, session.stopSignal, voice) : status;
}

function refusalHint(errors: string, script: string): string {
  if (NO_CLUSTER.test(errors))
    return 'sbatch cannot reach a Slurm cluster. Submit from a login node; `scontrol ping` shows whether the controller is up.';
  return `${script}:1: sbatch refused the job, for the reason above. Mend the header; \`sinfo\` lists the partitions and their limits.`;
}

async function follow(jobId: string, session: Session, voice: Voice): Promise<number | null> {
  const followers = new Map<string, OutputFollower>();
  let shownState = '';
  let [pause, nextPoll] = [POLL_MILLISECONDS.first, 0];
  while (!session.stopSignal) {
    let status: number | undefined;
    if (Date.now() >= nextPoll) {
      const { output, errors } = await slurm('scontrol', ['show', 'job', jobId]);
      if (errors.includes('Invalid job id')) {
        voice.say(`Slurm no longer knows job ${jobId}; \`sacct -j ${jobId}\` may tell how it ended`);
        return null;
      }
      const records = parseJobRecords(output);
      const state = records.length > 0 ? queueState(records) : shownState;
      if (state !== shownState) voice.say(`job ${jobId} is ${(shownState = state)}`);
      addFollowers(records, followers);
      status = statusOf(records);
      pause = Math.min(pause * POLL_MILLISECONDS.growth, POLL_MILLISECONDS.longest);
      nextPoll = Date.now() + pause;
    }
    for (const follower of followers.values()) await follower.catchUp();
    if (status !== undefined) return status;
    await sleep(OUTPUT_MILLISECONDS);
  }
  return null;
}

function addFollowers(records: readonly JobRecord[], followers: Map<string, OutputFollower>): void {
  for (const { path, isErrors } of records.flatMap(outputFiles)) {
    if (!followers.has(path)) followers.set(path, new OutputFollower(path, isErrors ? process.stderr : process.stdout));
  }
}

/** Ctrl-C at a terminal asks; otherwise the job keeps its place in the queue, which a lost connection must not cost. */
async function leave(jobId: string, signal: NodeJS.Signals, voice: Voice): Promise<number | null> {
  if (signal === 'SIGINT' && process.stdin.isTTY && (await confirm(`Cancel Slurm job ${jobId}? [y/N] `))) {
    const { status, errors } = await slurm('scancel', [jobId]);
    process.stderr.write(errors);
    if (status === 0) return statusAfter(signal);
  }
  voice.say(`job ${jobId} goes on without Rankwise; \`scancel ${jobId}\` cancels it`);
  return null;
}

function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    terminal.on('close', () => {
      resolve(false);
    });
    terminal.question(question, (answer) => {
      resolve(/^y/i.test(answer));
      terminal.close();
    });
  });
}

interface Answer {
  readonly status: number;
  readonly output: string;
  readonly errors: string;
}

function slurm(program: string, args: readonly string[], cwd?: string, variables = {}): Promise<Answer> {
  return new Promise((resolve) => {
    execFile(program, args, { cwd, env: jobEnvironment(variables), maxBuffer: Infinity }, (error, output, errors) => {
      const status = typeof error?.code === 'number' ? error.code : Number(error !== null);
      resolve({ status, output, errors });
    });
  });
}

/** Copies a growing file to a stream, at the reader's pace. */
class OutputFollower {
  private position = 0;

  constructor(
    private readonly path: string,
    private readonly target: Writable,
  ) {}

  async catchUp(): Promise<void> {
    const size = existsSync(this.path) ? statSync(this.path).size : 0;
    // A requeued job starts its file afresh.
    if (size < this.position) this.position = 0;
    if (size === this.position) return;
    for await (const chunk of createReadStream(this.path, { start: this.position, end: size - 1 })) {
      if (!this.target.write(chunk)) await once(this.target, 'drain');
    }
    this.position = size;
  }
}
