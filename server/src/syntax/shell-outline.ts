import { forEachChild, type SyntaxNode } from 'unbash';
import { parseShell, type Shell } from './shell';

/** A simple command, with what a change to it has to respect. */
export interface OutlinedCommand {
  readonly node: Shell.Command;
  /** The pipeline of simple commands that it is part of, or else itself. */
  readonly pipeline: Shell.Pipeline | Shell.Command;
  /** The statement at the script's top level that holds it. */
  readonly statement: Shell.Statement;
  /** Other commands depend on its status or its output: it is a condition, or inside `$(…)`, or feeds a loop. */
  readonly isConsulted: boolean;
  readonly inFunction: boolean;
}

export interface Outline {
  /** A command comes before those inside its words. */
  readonly commands: readonly OutlinedCommand[];
  readonly functions: readonly string[];
  readonly statements: readonly Shell.Statement[];
}

type Setting = Omit<OutlinedCommand, 'node' | 'pipeline'> & { readonly pipeline?: Shell.Pipeline };

/** The commands that stand in a script's own text, and not in a here-document or a string. */
export function outlineShell(text: string): Outline {
  const commands: OutlinedCommand[] = [];
  const functions: string[] = [];
  const visit = (node: SyntaxNode, setting: Setting): void => {
    // Such a script was unescaped before it was parsed, so its offsets are not the text's.
    if (node.type === 'Script' && node.source !== undefined) return;
    if (node.type === 'Function') functions.push(node.name.value);
    if (node.type === 'Command') commands.push({ ...setting, node, pipeline: setting.pipeline ?? node });
    forEachChild(node, (child) => {
      visit(child, settingOf(child, node, setting));
    });
  };
  const statements = parseShell(text).commands;
  for (const statement of statements) visit(statement, { statement, isConsulted: false, inFunction: false });
  return { commands, functions, statements };
}

function settingOf(child: SyntaxNode, parent: SyntaxNode, { statement, isConsulted, inFunction }: Setting): Setting {
  const isPlainPipeline = parent.type === 'Pipeline' && parent.commands.every(({ type }) => type === 'Command');
  const feedsCompound = parent.type === 'Pipeline' && !isPlainPipeline && child.type === 'Command';
  const isCondition = 'clause' in parent && parent.clause === child;
  return {
    statement,
    pipeline: isPlainPipeline ? parent : undefined,
    isConsulted: isConsulted || isCondition || feedsCompound || child.type === 'Script',
    inFunction: inFunction || parent.type === 'Function',
  };
}
