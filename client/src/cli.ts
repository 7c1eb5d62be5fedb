import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { ProcessExecution, ProgressLocation, window } from 'vscode';

/** Makes the editor's own executable act as Node, so that none is needed on PATH. */
const AS_NODE = { ELECTRON_RUN_AS_NODE: '1' };

/** How `--progress` reports the share of the work that is done, on standard error. */
const PROGRESS_LINE = /^progress ([\d.]+)$/;

interface CliJob {
  /** Shown beside the progress bar. */
  readonly title: string;
  readonly args: readonly string[];
  readonly cwd?: string;
}

/** The bundled `rankwise` command. Long work goes through it, so that the language server stays responsive. */
export class Cli {
  constructor(private readonly script: string) {}

  /** For a task. No shell comes between, so arguments arrive as they are. */
  execution(args: readonly string[], cwd: string | undefined): ProcessExecution {
    return new ProcessExecution(process.execPath, [this.script, ...args], { cwd, env: AS_NODE });
  }

  /** What the command prints, or undefined if the user cancels it. A failure is thrown in the command's words. */
  async output(job: CliJob): Promise<string | undefined> {
    const options = { location: ProgressLocation.Notification, title: job.title, cancellable: true };
    return window.withProgress(options, async (progress, token) => {
      const child = spawn(process.execPath, [this.script, ...job.args], {
        cwd: job.cwd,
        env: { ...process.env, ...AS_NODE },
        stdio: ['ignore', 'pipe', 'pipe'],
      });
      token.onCancellationRequested(() => child.kill());
      const complaints: string[] = [];
      let shown = 0;
      createInterface(child.stderr).on('line', (line) => {
        const share = PROGRESS_LINE.exec(line)?.[1];
        if (share === undefined) {
          complaints.push(line.replace(/^rankwise: /, ''));
          return;
        }
        progress.report({ increment: 100 * (Number(share) - shown) });
        shown = Number(share);
      });

      const [output] = await Promise.all([text(child.stdout), once(child, 'close')]);
      if (token.isCancellationRequested) return undefined;
      if (child.exitCode !== 0) throw new Error(complaints.join('\n') || `${job.title} failed.`);
      return output;
    });
  }
}
