import { Disposable, type TaskExecution, tasks } from 'vscode';
import { inBackground } from '../async';
import type { Services } from '../services';
import { reportFileOf } from './factory';
import { WatchedRun } from './watched-run';

/** Follows every `rankwise` task, however it was started. */
export function monitorRuns(services: Services): Disposable {
  const runs = new Map<TaskExecution, WatchedRun>();
  return Disposable.from(
    tasks.onDidStartTask(({ execution }) => {
      const reportFile = reportFileOf(execution.task);
      if (reportFile) runs.set(execution, new WatchedRun(execution.task, reportFile, services));
    }),
    tasks.onDidEndTaskProcess(({ execution, exitCode }) => {
      const run = runs.get(execution);
      runs.delete(execution);
      if (run) inBackground(run.finish(exitCode));
    }),
  );
}
