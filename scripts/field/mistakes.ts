// The mistakes are placed by patterns alone. Asking Rankwise where the launches are would hide those that it overlooks.

/** A change to a script's text. */
export interface Change {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export interface Mistake {
  readonly name: string;
  /** Every way to make it in the script. */
  changes(script: string): Change[];
}

/** A stretch of a script. */
interface Stretch {
  readonly start: number;
  readonly text: string;
}

const LAUNCH = /^[ \t]*(?:(?:time|nohup|exec)[ \t]+)?(?:[\w${}/.-]*\/)?(?:mpirun|mpiexec|srun)[ \t](?:\\\n|.)*/gm;
/** Options, each with up to two plain values. What follows them may be the program's own. */
const LEADING_OPTIONS =
  /^.*?(?:mpirun|mpiexec|srun)(?:(?:\s|\\\n)+(?:--?(?:mca|genv)[ \t]+\S+[ \t]+\S+|(?:-[nNcxfH]|--?(?:np|ppn|npernode|map-by|bind-to|rank-by|hostfile|machinefile|hosts?))[ \t]+[^\s\\]+|-[^\s\\]+))+(?:[ \t]*\\\n)?/;
const DIRECTIVE = /^#SBATCH[ \t].*/gm;
const EXPORT = /^[ \t]*export[ \t]+(?:OMP|KMP|UCX|I_MPI|HCCL|NCCL|FI|OMPI_MCA)_\w+=.*/gm;

export const MISTAKES: readonly Mistake[] = [
  mistake('misspelt option', launcherOptions, /(?<=\s--?)[a-z][a-z-]{5,}(?=[\s=])/g, misspell),
  mistake('misspelt variable', exports, /(?<=export\s+[A-Z_]*_)[A-Z]{4,}(?==)/g, misspell),
  mistake('misspelt MCA name', launcherOptions, /(?<=\s--?mca\s+)\w{6,}/g, misspell),
  mistake(
    'misspelt directive',
    directives,
    /(?<=^#SBATCH\s+--)(?:nodes|ntasks[a-z-]*|cpus-per-task|partition|exclusive|output|job-name)\b/g,
    misspell,
  ),
  mistake('bad rank count', launcherOptions, /(?<=\s(?:--?np?\s+|--ntasks[= ]))\d+(?=\s)/g, withLetter),
  mistake(
    'bad placement word',
    launcherOptions,
    /(?<=\s--?(?:map-by|bind-to|cpu-bind|distribution)[= ](?:ppr:\d+:)?)[a-z]{4,}/g,
    misspell,
  ),
  mistake('bad number in a variable', exports, /(?<==)\d+(?=\s|$)/g, withLetter),
  mistake(
    'bad word in a variable',
    exports,
    /(?<=(?:_PLACES|_BIND|_AFFINITY|_DOMAIN|_ORDER|_DEBUG|_PROVIDER|_ALGO|_POLICY)=)[a-zA-Z]{4,}(?=\s|$)/g,
    misspell,
  ),
  mistake(
    'bad directive value',
    directives,
    /(?<=^#SBATCH\s+(?:-[Nnc]\s*|--(?:nodes|ntasks\S*|cpus-per-task)=))\d+\b/g,
    withLetter,
  ),
  mistake('pasted dash', launcherOptions, /(?<=\s)--?(?=[a-zA-Z])/g, () => '\u2013'),
  mistake('blank after a backslash', launcherOptions, /\\(?=\n)/g, () => '\\ '),
  mistake('lost backslash', launcherOptions, /\\(?=\n)/g, () => ''),
  mistake('blanks around =', exports, /(?<=^\s*export\s+\w+)=/g, () => ' = '),
  mistake('command above the header', firstDirective, /^#SBATCH/g, () => 'set -e\n#SBATCH'),
];

function mistake(
  name: string,
  stretchesOf: (script: string) => Stretch[],
  target: RegExp,
  spoil: (text: string) => string,
): Mistake {
  const changes = (script: string): Change[] =>
    stretchesOf(script).flatMap((stretch) =>
      stretchesMatching(stretch.text, target).map(({ start, text }) => ({
        start: stretch.start + start,
        end: stretch.start + start + text.length,
        text: spoil(text),
      })),
    );
  return { name, changes };
}

function launcherOptions(script: string): Stretch[] {
  return stretchesMatching(script, LAUNCH).map(({ start, text }) => ({
    start,
    text: `${LEADING_OPTIONS.exec(text)?.[0] ?? ''} `,
  }));
}

function exports(script: string): Stretch[] {
  return stretchesMatching(script, EXPORT);
}

function directives(script: string): Stretch[] {
  return stretchesMatching(script, DIRECTIVE);
}

function firstDirective(script: string): Stretch[] {
  return directives(script).slice(0, 1);
}

function stretchesMatching(text: string, pattern: RegExp): Stretch[] {
  return Array.from(text.matchAll(pattern), (match) => ({ start: match.index, text: match[0] }));
}

/** Swaps the two letters in the middle, or drops one where they are the same. */
function misspell(word: string): string {
  const middle = Math.floor(word.length / 2);
  const [left, right] = [word.charAt(middle - 1), word.charAt(middle)];
  return word.slice(0, middle - 1) + (left === right ? left : right + left) + word.slice(middle + 1);
}

/** Puts the letter O where a zero might have been meant. */
function withLetter(digits: string): string {
  return `${digits}O`;
}
