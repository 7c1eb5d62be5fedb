import { execFile } from 'node:child_process';
import { existsSync, type FSWatcher, mkdirSync, unlinkSync, watch } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import { promisify } from 'node:util';
import { type Task, tasks, Uri, window } from 'vscode';
import type { RunReport } from '../../../server/src/features/run-report';
import { asPlainText, coalesced } from '../async';
import type { Services } from '../services';
import { folderOf } from './factory';
import { launchToShow } from './verdict';

const STOPPED_BY_ERRORS = 1;

/** One run of a task. The editor cannot read a task's output, so the verdict comes through the report file. */
export class WatchedRun {
  private readonly watcher: FSWatcher;
  private readonly refresh = coalesced(() => this.showVerdict());
  private shownVerdict: string | undefined;

  constructor(
    private readonly task: Task,
    private readonly reportFile: string,
    private readonly services: Services,
  ) {
    mkdirSync(dirname(reportFile), { recursive: true });
    // VS Code 1.80 patches `fs` so that `rmSync` throws on a missing file, even with `force`.
    if (existsSync(reportFile)) unlinkSync(reportFile);
    // The report is replaced, not rewritten, so it is the folder that changes.
    this.watcher = watch(dirname(reportFile), (_event, name) => {
      if (name === basename(reportFile)) this.refresh();
    });
  }

  /** `exitCode` is undefined if the user ended the task. */
  async finish(exitCode: number | undefined): Promise<void> {
    this.watcher.close();
    this.refresh();
    const report = await this.readReport();
    if (!report && exitCode === STOPPED_BY_ERRORS) await this.offerToRunAnyway();
    else if (report?.jobId !== undefined && typeof report.exitCode !== 'number') await offerToCancel(report.jobId);
  }

  private async readReport(): Promise<RunReport | undefined> {
    return existsSync(this.reportFile) ? (JSON.parse(await readFile(this.reportFile, 'utf8')) as RunReport) : undefined;
  }

  private async showVerdict(): Promise<void> {
    const launches = (await this.readReport())?.launches ?? [];
    if (launches.every(({ ranks }) => ranks.length === 0)) return;
    const variant = launchToShow(launches);
    const report = Uri.file(this.reportFile);
    const { summary } = await this.services.server.request('rankwise/recordedMap', { uri: report.toString(), variant });
    if (summary === this.shownVerdict) return;

    this.shownVerdict = summary;
    const cwd = folderOf(this.task)?.uri.fsPath ?? homedir();
    const origins = launches.map(({ file, line }) => ({ uri: Uri.file(resolve(cwd, file)).toString(), line }));
    this.services.map.showRecording(report, variant, origins);
    const verdict = asPlainText(summary);
    void (launches[variant]?.pinning === 'differs'
      ? window.showWarningMessage(verdict)
      : window.showInformationMessage(verdict));
  }

  private async offerToRunAnyway(): Promise<void> {
    if (this.task.definition.force) return;
    const message = `Errors stopped "${this.task.name}" before it started. The terminal lists them.`;
    if (!(await window.showErrorMessage(asPlainText(message), 'Run Anyway'))) return;
    const forced = { ...this.task.definition, force: true };
    await tasks.executeTask(this.services.tasks.resolve(forced, folderOf(this.task), this.task.name));
  }
}

async function offerToCancel(jobId: string): Promise<void> {
  const message = `Slurm job ${jobId} goes on without the task.`;
  if (!(await window.showWarningMessage(message, `scancel ${jobId}`))) return;
  await promisify(execFile)('scancel', [jobId]);
  void window.showInformationMessage(`Cancelled Slurm job ${jobId}.`);
}
