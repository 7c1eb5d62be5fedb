import { basename, dirname } from 'node:path';
import {
  DidChangeWatchedFilesNotification,
  type ClientCapabilities,
  type Connection,
  type Disposable,
} from 'vscode-languageserver/node';
import { CONFIG_FILE } from '../config/config';
import { uriOf } from './uris';
import type { Workspace } from './workspace';

/** Has the editor watch just the files that open documents name. */
export class Watchers {
  private watched = '';
  private registration: Promise<Disposable | undefined> | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly support: NonNullable<ClientCapabilities['workspace']>['didChangeWatchedFiles'],
  ) {}

  follow(workspace: Workspace): void {
    if (!this.support?.dynamicRegistration) return;
    const relevant = [...workspace.open.values()].filter(({ analysis }) => analysis?.kind !== undefined);
    const isWorthWatching = (path: string): boolean =>
      !workspace.open.has(path) && (basename(path) !== CONFIG_FILE || workspace.files.read(path).source !== undefined);
    const paths = [...new Set(relevant.flatMap(({ dependencies }) => [...dependencies.keys()]))]
      .filter(isWorthWatching)
      .sort();
    if (paths.join('\n') === this.watched) return;
    this.watched = paths.join('\n');
    const watchers = paths.map((path) => ({
      globPattern: this.support?.relativePatternSupport
        ? { baseUri: uriOf(dirname(path)), pattern: basename(path) }
        : path,
    }));
    void this.registration?.then((earlier) => earlier?.dispose());
    // Without a watcher, a change on disk is still seen at the next edit.
    this.registration = this.connection.client
      .register(DidChangeWatchedFilesNotification.type, { watchers })
      .catch(() => undefined);
  }
}
