import type { Shell } from '../../syntax/shell';
import type { Machine } from './machine';

const SPACED_ASSIGNMENT = /^((?:export[ \t]+)?)([A-Za-z_]\w*)([ \t]+=[ \t]*)(?=[^\s=])/;

/** Notes `NAME = value`, which other languages allow and the shell takes for a command. */
export function noteBlankInAssignment(machine: Machine, { name: first, args, pos, end }: Shell.Command): void {
  if (!first || !args.slice(0, 2).some(({ text }) => text.startsWith('='))) return;
  const [, keyword = '', name, equals = ''] = SPACED_ASSIGNMENT.exec(machine.source.text.slice(pos, end)) ?? [];
  if (name === undefined || !machine.context.catalog.concerns(name)) return;
  const start = pos + keyword.length + name.length;
  const span = machine.spanOf({ pos: start, end: start + equals.length });
  machine.seen.faults.push({
    kind: 'blank-in-assignment',
    severity: 'warning',
    at: machine.spanOf({ pos: pos + keyword.length, end }),
    message: `The blank before \`=\` keeps the shell from assigning \`${name}\`. Write \`${name}=…\` with no blanks.`,
    repairs: [{ title: 'Remove the blanks', safe: true, intents: [{ kind: 'edit', span, text: '=' }] }],
  });
}
