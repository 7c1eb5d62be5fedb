import type { Command } from 'commander';

export function addLsp(program: Command): void {
  program
    .command('lsp')
    .description('serve the Language Server Protocol to an editor')
    .option('--stdio', 'on standard input and output, which is the default')
    .option('--clientProcessId <pid>', 'leave when this process has ended')
    .action(async () => {
      const { createConnection, ProposedFeatures } = await import('vscode-languageserver/node');
      const { serve } = await import('../lsp/server');
      serve(createConnection(ProposedFeatures.all, process.stdin, process.stdout));
    });
}
