import type { Dialect } from '../../catalog/dialect';
import { unknown, type Value } from '../../text/value';
import type { Command } from '../command';
import type { Context } from '../context';
import type { Script } from '../script';
import { evaluateWords } from '../shell/evaluate';
import { readManifest } from '.';

/** One script for each container of a file's job manifests. */
export function evaluateManifest(source: Value, context: Context): Script[] {
  return readManifest(source).map(({ words, settings, allocation, dialects }) => {
    const [program = unknown(source.site, 'the image decides what runs'), ...rest] = words;
    const script = evaluateWords({ words: [program, ...rest], settings, allocation }, context);
    if (!dialects || context.dialect) return script;
    return { ...script, commands: script.commands.map((command) => narrowed(command, dialects)) };
  });
}

/** The job's MPI says nothing about a launcher that is no mpirun. */
function narrowed(command: Command, dialects: readonly Dialect[]): Command {
  const remaining = command.dialects.filter((dialect) => dialects.includes(dialect));
  return remaining.length > 0 ? { ...command, dialects: remaining } : command;
}
