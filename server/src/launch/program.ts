import { replacement, type Fault } from '../text/report';
import { isKnown, shown, slice, spanOf, type Value } from '../text/value';
import type { Launch } from './launch';

const PASTED_DASH = /^-?[\u2010-\u2015\u2212\uFE63\uFF0D]+-?(?=[A-Za-z])/;

/** Why the launcher finds no program to start, when the shell hands it other words than the author meant. */
export function programFault(launch: Launch): Fault | undefined {
  const { command, segments, options, doubtful, files } = launch;
  const launcher = shown(command.words[0]);
  const glued = options.find(
    (option) => !doubtful.has(option) && isKnown(option.name) && /^\S+\s+\S/.test(option.name.text),
  );
  if (glued) return quotedOptions(glued.words[0], launcher);

  const isDoubtful = doubtful.size > 0 || command.omitted.length > 0;
  for (const { program } of isDoubtful ? [] : segments) {
    if (!program || !isKnown(program)) continue;
    if (PASTED_DASH.test(program.text)) return pastedDash(program, launch);
    if (program.text.trim() === '') return blankProgram(program, launcher);
  }

  const mayComeFromFile = files.some(({ kind, data }) => !data && /app|config/.test(kind));
  const hasOtherCause = launch.faults.some(({ severity }) => severity === 'error');
  const lacksProgram = segments.some(({ program }) => !program);
  if (
    !lacksProgram ||
    launch.isQuery ||
    isDoubtful ||
    mayComeFromFile ||
    hasOtherCause ||
    !command.words.every(isKnown)
  )
    return undefined;
  return {
    kind: 'missing-program',
    severity: 'error',
    at: command.span,
    message: `\`${launcher}\` is given no program, and starts nothing.`,
  };
}

function quotedOptions(word: Value, launcher: string): Fault {
  const place = word.word?.span ?? word.site;
  const [reference] = word.pieces[0]?.via ?? [];
  const isOneExpansion = reference?.start === place.start + 1 && reference.end === place.end - 1;
  const quotes = [place.start, place.end - 1].map(
    (start) => ({ kind: 'edit', span: { ...place, start, end: start + 1 }, text: '' }) as const,
  );
  return {
    kind: 'quoted-options',
    severity: 'error',
    at: word.site,
    message: `The quotes hand \`${launcher}\` \`${shown(word)}\` as one word, which it refuses. Remove them, or keep the options in an array.`,
    repairs: isOneExpansion ? [{ title: 'Remove the quotes', safe: true, intents: quotes }] : [],
  };
}

function pastedDash(program: Value, launch: Launch): Fault {
  const dashes = PASTED_DASH.exec(program.text)?.[0] ?? '';
  const name = program.text.slice(dashes.length).replace(/=.*/s, '');
  const spellings = launch.launcher.options(launch.reading.dialect).flatMap((spec) => spec.spellings);
  const spelling =
    spellings.find((known) => known.replace(/^-+/, '') === name) ?? `${name.length > 2 ? '--' : '-'}${name}`;
  return {
    kind: 'pasted-dash',
    severity: 'error',
    at: spanOf(program),
    message: `\`${shown(program)}\` starts with a typographic dash, so it is taken for the program. Type \`${spelling}\` with hyphens.`,
    repairs: [replacement(slice(program, 0, dashes.length + name.length), spelling, true)],
  };
}

function blankProgram(program: Value, launcher: string): Fault {
  const isEscape =
    program.text !== '' && program.pieces[0]?.quoting === 'computed' && program.pieces[0].via.length === 0;
  const cause = isEscape ? 'A blank follows the backslash, so the line is not continued and' : 'This word is empty, so';
  return {
    kind: 'missing-program',
    severity: 'error',
    at: program.site,
    message: `${cause} \`${launcher}\` takes it for the program.`,
  };
}
