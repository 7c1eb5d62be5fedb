import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Position } from '../../server/src/text/lines';
import { withServer, type LanguageServer } from './language-server';
import { elapsedMs, median, SCRATCH } from './measure';
import type { Row } from './row';
import { jobScript, rankfile } from './samples';

const PEER_PACKAGE = 'bash-language-server@5.8.1';
const PEER_FOLDER = 'out/peer';
const PEER_PROGRAM = join(PEER_FOLDER, 'node_modules/bash-language-server/out/cli.js');
const OURS = ['dist/server.js', '--stdio'];

const PROCESSES = 5;
const STARTS = 15;
const REPEATS = 10;
const KEYSTROKES = 30;
const KEYSTROKE_MS = 80;
/** What an editor asks for by itself after a change. */
const BACKGROUND_REQUESTS = ['inlayHint', 'codeLens', 'codeAction', 'documentLink'];

const SCRIPT = jobScript(2000);

export async function benchEditing(): Promise<Row[]> {
  if (!existsSync(PEER_PROGRAM))
    execFileSync('npm', ['install', '--prefix', PEER_FOLDER, '--ignore-scripts', PEER_PACKAGE], { stdio: 'inherit' });
  const compare = await inTurns(PROCESSES, OURS, [PEER_PROGRAM, 'start'], (server) => withServer(server, editScript));
  return [
    { work: 'edit to diagnostics, last stage', unit: 'ms', ...compare('editAtEnd'), bar: 0.5 },
    { work: 'edit to diagnostics, middle stage', unit: 'ms', ...compare('editInMiddle'), bar: 0.5 },
    { work: 'edit to diagnostics, first stage', unit: 'ms', ...compare('editAtStart'), bar: 0.5 },
    { work: 'hover', unit: 'ms', ...compare('hover'), bar: 0.1 },
    { work: 'completion', unit: 'ms', ...compare('completion'), bar: 0.1 },
    { work: 'memory', unit: 'MB', ...compare('megabytes'), bar: 0.7 },
  ];
}

export async function benchStart(): Promise<Row[]> {
  execFileSync(process.execPath, ['scripts/bench/baselines.mjs', SCRATCH], { stdio: 'inherit' });
  const baseline = (name: string): string[] => [join(SCRATCH, name, 'server.js'), '--stdio'];
  const initialize = (server: readonly string[]): Promise<{ ms: number }> => startUntil(server, () => undefined);
  const firstCheck = (server: readonly string[]): Promise<{ ms: number }> =>
    startUntil(server, (started) => {
      started.open('job.sh', 'shellscript', jobScript(40));
      return started.diagnosed();
    });
  const ofServer = await inTurns(STARTS, OURS, baseline('empty'), initialize);
  const ofCommand = await inTurns(STARTS, ['dist/rankwise.js', 'lsp', '--stdio'], baseline('empty'), initialize);
  const ofCatalogue = await inTurns(STARTS, OURS, baseline('no-catalogue'), firstCheck);
  return [
    { work: 'start to initialized', unit: 'ms', ...ofServer('ms'), bar: 1.3 },
    { work: 'the same by `rankwise lsp`', unit: 'ms', ...ofCommand('ms'), bar: 1.3 },
    { work: 'start to diagnostics, against no catalogue', unit: 'ms', ...ofCatalogue('ms'), bar: 1.2 },
  ];
}

/** A hover may meet one check that has begun, and then needs the new text read. It must not meet more. */
export async function benchTyping(): Promise<Row[]> {
  const text = rankfile(100_000);
  const offset = text.indexOf('slot=', text.length / 2);
  return withServer(OURS, async (server) => {
    const check = await elapsedMs(() => {
      server.open('rankfile', 'plaintext', text);
      return server.diagnosed();
    });
    const position = server.positionAt(offset + 'slot='.length);
    const unanswered: Promise<unknown>[] = [];
    for (let keystroke = 0; keystroke < KEYSTROKES; keystroke++) {
      await sleep(KEYSTROKE_MS);
      server.type(text.indexOf('\n', offset), ' ');
      unanswered.push(...BACKGROUND_REQUESTS.map((method) => server.ask(method, position)));
    }
    const hover = await elapsedMs(() => answered(server.ask('hover', position)));
    await Promise.all(unanswered);
    return [{ work: 'hover while typing, against one check', unit: 'ms', measured: hover, baseline: check, bar: 2 }];
  });
}

/** Measures two servers in turns, so that both meet the same load, and gives the medians of any measure. */
async function inTurns<Measure extends string>(
  turns: number,
  ours: readonly string[],
  theirs: readonly string[],
  measure: (server: readonly string[]) => Promise<Record<Measure, number>>,
): Promise<(name: Measure) => Pick<Row, 'measured' | 'baseline'>> {
  const pairs: Record<'ours' | 'theirs', Record<Measure, number>>[] = [];
  for (let turn = 0; turn < turns; turn++) pairs.push({ ours: await measure(ours), theirs: await measure(theirs) });
  return (name) => ({
    measured: median(pairs.map((pair) => pair.ours[name])),
    baseline: median(pairs.map((pair) => pair.theirs[name])),
  });
}

async function startUntil(
  nodeArguments: readonly string[],
  work: (server: LanguageServer) => Promise<void> | undefined,
): Promise<{ ms: number }> {
  const start = performance.now();
  return withServer(nodeArguments, async (server) => {
    await work(server);
    return { ms: performance.now() - start };
  });
}

type EditingMeasure = 'hover' | 'completion' | 'editAtEnd' | 'megabytes' | 'editInMiddle' | 'editAtStart';

async function editScript(server: LanguageServer): Promise<Record<EditingMeasure, number>> {
  server.open('job.sh', 'shellscript', SCRIPT);
  await server.diagnosed();
  const afterLast = (text: string): Position => server.positionAt(SCRIPT.lastIndexOf(text) + text.length);
  const [onCount, onName] = [afterLast('-np "$NP'), afterLast('export OMP_NUM')];
  // Each keystroke changes a launch's arguments, and moves all the text below it.
  const edit = (stage: number): Promise<number> =>
    medianMs(() => {
      server.type(SCRIPT.indexOf('$c.dat', SCRIPT.indexOf(`# Stage ${stage}:`)), 'z');
      return server.diagnosed();
    });
  return {
    hover: await medianMs(() => answered(server.ask('hover', onCount))),
    completion: await medianMs(() => answered(server.ask('completion', onName))),
    editAtEnd: await edit(99),
    megabytes: server.megabytes,
    editInMiddle: await edit(50),
    editAtStart: await edit(1),
  };
}

async function medianMs(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) times.push(await elapsedMs(work));
  return median(times);
}

/** A fast empty answer is not a result. */
async function answered(request: Promise<unknown>): Promise<void> {
  const answer = JSON.stringify(await request);
  if (!/"(contents|label)"/.test(answer)) throw new Error(`The server answered with nothing: ${answer}`);
}
