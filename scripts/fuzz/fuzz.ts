import { createContext, runInContext } from 'node:vm';
import { mutate, stretch } from './mutate';
import { Random } from './random';
import type { Target, Trial } from './target';

export interface Campaign {
  readonly seed: number;
  readonly inputs: number;
  /** Repeats one piece of each input thousands of times. */
  readonly stretch?: boolean;
  /** An input that takes more processor time is a fault. */
  readonly slowMs?: number;
}

export interface Failure extends Fault {
  readonly text: string;
  readonly setting: unknown;
}

interface Fault {
  /** The same for every input that fails in the same way. */
  readonly kind: string;
  readonly detail?: unknown;
}

interface Input {
  readonly trial: Trial;
  readonly text: string;
}

/** Each watch for a hang starts a thread, which costs more than most inputs do. */
const INPUTS_A_WATCH = 100;
const HANG_MS = 180_000;
const MOST_SHRINKING_TRIES = 200;

/** The first failure of each kind, with its input cut down to what it takes, and every slow input. */
export function* fuzz(target: Target, { seed, inputs, slowMs = Infinity, ...campaign }: Campaign): Generator<Failure> {
  const random = new Random(seed);
  const material = { random, words: target.words(), donor: () => target.draw(random).text };
  const change = campaign.stretch ? stretch : mutate;
  const kinds = new Set<string>();
  const isNew = ({ kind }: Fault): boolean => !kinds.has(kind) && Boolean(kinds.add(kind));
  for (let done = 0; done < inputs; done += INPUTS_A_WATCH) {
    const batch = Array.from({ length: Math.min(INPUTS_A_WATCH, inputs - done) }, () => {
      const trial = target.draw(random);
      return { trial, text: change(trial.text, material) };
    });
    yield* watched(batch, (input) => {
      const start = processorMs();
      const fault = faultOf(input);
      const spent = processorMs() - start;
      if (fault && isNew(fault)) return shrunk(input, fault);
      return spent > slowMs ? failure(input, { kind: 'it is slow', detail: `${Math.round(spent)} ms` }) : undefined;
    });
  }
}

const watchContext = createContext();

/** A hang is cut off and ends the batch. */
function watched(batch: readonly Input[], judge: (input: Input) => Failure | undefined): Failure[] {
  const verdicts: (Failure | undefined)[] = [];
  watchContext.work = () => {
    for (const input of batch) verdicts.push(judge(input));
  };
  try {
    runInContext('work()', watchContext, { timeout: HANG_MS });
  } catch (error) {
    const current = batch[verdicts.length];
    verdicts.push(current && failure(current, { kind: 'it does not end', detail: error }));
  }
  return verdicts.filter((verdict) => verdict !== undefined);
}

function faultOf({ trial, text }: Input): Fault | undefined {
  try {
    trial.exercise(text);
    return undefined;
  } catch (error) {
    const { name, message, cause, stack } = error as Error;
    return { kind: `${name}: ${message}`, detail: cause ?? stack };
  }
}

/** Drops ever smaller stretches for as long as the fault stays. */
function shrunk(input: Input, fault: Fault): Failure {
  let smallest = failure(input, fault);
  let tries = 0;
  for (let size = input.text.length >> 1; size > 0; size >>= 1) {
    for (let at = 0; at < smallest.text.length && tries++ < MOST_SHRINKING_TRIES;) {
      const shorter = { ...input, text: smallest.text.slice(0, at) + smallest.text.slice(at + size) };
      const remaining = faultOf(shorter);
      if (remaining?.kind === fault.kind) smallest = failure(shorter, remaining);
      else at += size;
    }
  }
  return smallest;
}

function failure({ trial, text }: Input, fault: Fault): Failure {
  return { ...fault, text, setting: trial.setting };
}

export function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
