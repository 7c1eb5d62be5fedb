import { applyEdits } from '../edits/edits';
import { baseName } from '../launch/command';
import type { OptionUse, Segment } from '../launch/command-line';
import type { Launch } from '../launch/launch';
import { unwrap } from '../launch/shell/wrappers';
import { spanOf, type Value } from '../text/value';
import { code, shellWord } from '../text/words';
import type { Endpoint } from './listener';
import { BASH, PROBE_VARIABLE, probeCode, probeWordsForFile, pythonDetour } from './shell-code';
import { insertion } from './sites';

/** How a launch's words change so that each rank reports before its program starts. */
export interface Probing {
  /** Text for the shell in place of a word of the command. */
  readonly replacements: ReadonlyMap<Value, string>;
  readonly variables: Readonly<Record<string, string>>;
}

export interface ProbingOptions {
  readonly endpoint: Endpoint;
  readonly pinningOnly: boolean;
  /** The shell text that stands for a word of the command, byte for byte. */
  readonly reference: (word: Value) => string;
  /** Keeps a text in a file that the launcher can read, and gives its path. */
  readonly save: (text: string) => string;
}

/** Programs that give what they start another mask. */
export const PINNING_TOOL = /^(taskset|numactl|hwloc-bind|likwid-pin|likwid-perfctr|dplace|omplace)$/;
/** With these the launcher does more with the program than start it. */
const HANDLES_PROGRAM = [
  'preload-binary',
  'bcast',
  'multi-prog',
  'run-path',
  'debug',
  'debugger',
  'tv',
  'gdb',
  'gtool',
];
const PYTHON = /^python3?$/;
const PROBE_NAME = 'rankwise';

/** Why the launch has to run untouched, if it does. */
export function obstacleToProbing({ options, segments, command, files }: Launch, isHere: boolean): string | undefined {
  const handling = options.find(({ spec }) => spec && HANDLES_PROGRAM.includes(spec.id));
  if (handling) return `with ${code(handling.name.text)}, nothing can stand before the program`;
  const strange = options.find(({ spec }) => !spec);
  if (strange && !strange.words[0].text.includes('='))
    return `the option ${code(strange.name.text)} is not known, so the program cannot be told from its value`;
  const programs = segments.flatMap(({ program }) => program ?? []);
  if (programs.length === 0 || programs.length < segments.length) return 'the command names no program';
  const inFile = programs.filter((program) => !command.words.includes(program));
  const isReadable = inFile.every((program) =>
    files.some(({ data }) => data?.source.site.file === spanOf(program).file),
  );
  return inFile.length === 0 || (isHere && isReadable)
    ? undefined
    : 'its programs are named in a file that cannot be reached';
}

export function probingOf(launch: Launch, options: ProbingOptions): Probing {
  const { dialect } = launch.reading;
  if (dialect === 'torchrun' || dialect === 'msrun') return probingPython(launch, options);
  const { endpoint, pinningOnly, reference } = options;
  const probe = probeCode({ endpoint, dialect, searchFirst: searchedFirst(launch), pinningOnly });
  const programs = launch.segments.flatMap((segment) => pinnedProgram(segment) ?? []);
  if (!programs.every((program) => launch.command.words.includes(program)))
    return probingFile(launch, programs, probe, options);
  const words = quoted([...BASH, probe, PROBE_NAME]);
  return {
    replacements: new Map(programs.map((program) => [program, `${words} ${reference(program)}`])),
    variables: {},
  };
}

/** The folders of `--path`. */
export function searchedFirst(launch: Launch): string[] {
  return valuesOf(launch.options, 'path', 'gpath').flatMap(({ text }) => text.split(':'));
}

export function valuesOf(options: readonly OptionUse[], ...ids: readonly string[]): Value[] {
  return options.flatMap(({ spec, values }) => (spec && ids.includes(spec.id) ? values : []));
}

/** The program after any `taskset` or `numactl`, since the mask that matters is the one that they leave. */
export function pinnedProgram({ program, arguments: rest }: Segment): Value | undefined {
  const words = program ? [program, ...rest] : [];
  const { wrappers } = unwrap(words);
  const pinning = wrappers.map(([name]) => name !== undefined && PINNING_TOOL.test(baseName(name))).lastIndexOf(true);
  return words[wrappers.slice(0, pinning + 1).flat().length] ?? program;
}

/** An app file or a config file is replaced by a copy. Its lines are short and have no quotes, so the code goes by a variable. */
function probingFile(launch: Launch, programs: readonly Value[], probe: string, options: ProbingOptions): Probing {
  const places = programs.map((program) => spanOf(program));
  const replacements = new Map<Value, string>();
  for (const { argument, data } of launch.files) {
    const file = data?.source.site.file;
    const word = launch.options.find(({ values }) => values.includes(argument))?.words.at(-1);
    if (!data || !word || file === undefined || file !== places[0]?.file) continue;
    const words = `${[...probeWordsForFile(options.pinningOnly), PROBE_NAME].join(' ')} `;
    const edits = places.map(({ start }) => insertion(file, start, words));
    const copy = options.save(applyEdits(data.source.text, file, edits));
    replacements.set(word, shellWord(word.text.slice(0, -argument.text.length) + copy));
  }
  return { replacements, variables: { [PROBE_VARIABLE]: probe } };
}

/** These launchers hand their program to Python, so Python is given code that goes to the probe and back. */
function probingPython(launch: Launch, { endpoint, pinningOnly, reference }: ProbingOptions): Probing {
  const { dialect } = launch.reading;
  const program = launch.segments[0]?.program;
  const replacements = new Map<Value, string>();
  if (!program) return { replacements, variables: {} };
  const flag = (id: string): OptionUse | undefined => launch.options.find(({ spec }) => spec?.id === id);
  const probe = [...BASH, probeCode({ endpoint, dialect, searchFirst: [], pinningOnly }), PROBE_NAME];
  const module = flag('module');
  if (module) replacements.set(module.words[0], '');
  if (flag('no-python')) {
    replacements.set(program, `${quoted(probe)} ${reference(program)}`);
  } else if (dialect === 'torchrun') {
    replacements.set(program, shellWord(pythonDetour(probe, ['-u', ...(module ? ['-m'] : []), program.text])));
  } else if (PYTHON.test(program.text)) {
    replacements.set(program, quoted([program.text, pythonDetour(probe, [])]));
  } else {
    const own = program.text === 'pytest' ? ['-m', program.text] : [program.text];
    replacements.set(program, quoted(['python', pythonDetour(probe, own)]));
  }
  return { replacements, variables: {} };
}

function quoted(words: readonly string[]): string {
  return words.map(shellWord).join(' ');
}
