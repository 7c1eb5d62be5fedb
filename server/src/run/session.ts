import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { InstalledLauncher } from './detect';
import { Observer } from './observer';
import { Reporter, type Voice } from './reporter';
import type { Site } from './sites';

export interface SessionOptions {
  readonly sites: readonly Site[];
  readonly pinningOnly: boolean;
  readonly installed: Map<string, InstalledLauncher>;
  readonly reportFile: string | undefined;
  readonly voice: Voice;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
/** With no new rank for this long, a loop over devices is taken to have ended. */
export const QUIET_MILLISECONDS = 1000;

/** What one run owns, whether its job runs here or in a queue. `close` gives all of it back. */
export class Session {
  readonly scratch = mkdtempSync(join(tmpdir(), 'rankwise-'));
  readonly observer: Observer;
  readonly reporter: Reporter;
  /** Settles when the user or the editor asks us to stop. */
  readonly stopRequest: Promise<NodeJS.Signals>;
  stopSignal: NodeJS.Signals | undefined;
  private lastChange = Date.now();
  private readonly quietTimer: NodeJS.Timeout;
  private onSignal: (signal: NodeJS.Signals) => void = () => undefined;

  constructor({ sites, pinningOnly, installed, reportFile, voice }: SessionOptions) {
    this.observer = new Observer({
      sites,
      pinningOnly,
      installed,
      scratch: this.scratch,
      onChange: () => {
        this.lastChange = Date.now();
        this.quietTimer.refresh();
        update(false);
      },
      onFailure,
    });
    this.reporter = new Reporter(this.observer.launches, voice, reportFile);
    const update = (isQuiet: boolean): void => {
      try {
        this.reporter.update(isQuiet);
      } catch (error) {
        onFailure(error);
      }
    };
    this.quietTimer = setTimeout(update, QUIET_MILLISECONDS, true);
    this.stopRequest = new Promise((resolve) => {
      this.onSignal = (signal) => {
        resolve((this.stopSignal ??= signal));
      };
    });
    for (const signal of STOP_SIGNALS) process.on(signal, this.onSignal);

    /** A fault of ours must not end the user's job. */
    function onFailure(error: unknown): void {
      voice.say(`a launch could not be observed: ${String(error)}`);
    }
  }

  /** Milliseconds since a hook or a rank last called. */
  get silence(): number {
    return Date.now() - this.lastChange;
  }

  async close(): Promise<void> {
    await this.observer.close();
    clearTimeout(this.quietTimer);
    rmSync(this.scratch, { recursive: true, force: true });
    for (const signal of STOP_SIGNALS) process.off(signal, this.onSignal);
  }
}
