#!/usr/bin/env node
// An editor waits for the language server to start, so that skips loading the other commands.
const isServer = process.argv[2] === 'lsp' && process.argv[3] === '--stdio';
void (isServer ? import('../lsp/main') : import('./main'));
