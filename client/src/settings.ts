import { ConfigurationTarget, type Uri, workspace } from 'vscode';
import type { EditorSettings } from '../../server/src/protocol';

export type SettingName = keyof EditorSettings;

/** Undefined when it is not set. */
export function readSetting(name: SettingName, scope: Uri | undefined): string | undefined {
  const value = workspace.getConfiguration('rankwise', scope).get<string>(name);
  return value === '' ? undefined : value;
}

/** Writes to the settings of the file's workspace folder or, for a file outside any, to the nearest that apply. */
export async function writeSetting(
  name: SettingName,
  value: string | undefined,
  scope: Uri | undefined,
): Promise<void> {
  await workspace.getConfiguration('rankwise', scope).update(name, value, targetFor(scope));
}

/** A path as settings and tasks hold it: relative to the workspace folder of `scope` if it lies there. */
export function pathFrom(scope: Uri | undefined, file: Uri): string {
  const folder = workspace.getWorkspaceFolder(file);
  const isBeside = folder !== undefined && scope !== undefined && folder === workspace.getWorkspaceFolder(scope);
  return isBeside ? workspace.asRelativePath(file, false) : file.fsPath;
}

function targetFor(scope: Uri | undefined): ConfigurationTarget {
  if (scope && workspace.getWorkspaceFolder(scope)) return ConfigurationTarget.WorkspaceFolder;
  return workspace.workspaceFolders ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
}
