import { randomUUID } from 'node:crypto';
import { Uri, ViewColumn, type WebviewPanel, window } from 'vscode';

/** `Beside` goes by the active group, which may be the walkthrough's, and would then cover the script. */
const NEXT_COLUMN = new Map([
  [ViewColumn.One, ViewColumn.Two],
  [ViewColumn.Two, ViewColumn.Three],
]);

/** Opens the map's page beside the editor, which keeps the focus. The page may load its script and style alone. */
export function openMapWebview(extensionUri: Uri, editorColumn: ViewColumn | undefined): WebviewPanel {
  const dist = Uri.joinPath(extensionUri, 'dist');
  const panel = window.createWebviewPanel(
    'rankwise.map',
    'Placement Map',
    { viewColumn: (editorColumn && NEXT_COLUMN.get(editorColumn)) ?? ViewColumn.Beside, preserveFocus: true },
    { enableScripts: true, enableForms: false, localResourceRoots: [dist] },
  );
  const { webview } = panel;
  const address = (file: string): string => webview.asWebviewUri(Uri.joinPath(dist, file)).toString();
  const nonce = randomUUID();
  panel.iconPath = Uri.joinPath(extensionUri, 'media', 'icon.png');
  webview.html = /* HTML */ `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta
          http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'"
        />
        <title>Placement Map</title>
        <link rel="stylesheet" href="${address('map.css')}" />
      </head>
      <body>
        <script nonce="${nonce}" src="${address('map.js')}"></script>
      </body>
    </html>`;
  return panel;
}
