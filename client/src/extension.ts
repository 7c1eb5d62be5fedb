import type { ExtensionContext } from 'vscode';
import { ActiveDocument } from './active-document';
import { Cli } from './cli';
import { registerCommands } from './commands';
import { colourDataFiles } from './data-file-languages';
import { MapPanel } from './map/panel';
import { LanguageServer } from './server/language-server';
import { startWhenRelevant } from './server/relevance';
import { showStatusItems } from './status-items';
import { TaskFactory } from './tasks/factory';
import { monitorRuns } from './tasks/monitor';
import { provideTasks } from './tasks/provider';

let server: LanguageServer | undefined;

export function activate(context: ExtensionContext): void {
  server = new LanguageServer(context.asAbsolutePath('dist/server.js'));
  const cli = new Cli(context.asAbsolutePath('dist/rankwise.js'));
  const active = new ActiveDocument(server);
  const map = new MapPanel(server, context.extensionUri);
  // The editor clears old log folders by itself, so reports kept there need no cleaning.
  const tasks = new TaskFactory(cli, context.logUri.fsPath);
  const services = { server, cli, map, tasks };

  context.subscriptions.push(
    server,
    active,
    map,
    showStatusItems(active),
    colourDataFiles(active),
    registerCommands(services),
    provideTasks(services),
    monitorRuns(services),
    startWhenRelevant(server),
  );
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
