import { window, workspace } from 'vscode';
import type { Services } from '../services';
import { optionArguments } from '../tasks/definition';
import { cliContextOf } from './cli-context';
import { ask, askForFile, askForPaths, showUnsaved } from './prompts';

const TITLE = 'Reorder ranks by traffic';

/** What `rankwise reorder --format json` prints. */
interface Reordering {
  readonly rankfile: string;
  readonly summary: readonly string[];
  readonly heatMap: string;
  /** What the launch needs besides the rankfile. */
  readonly launchOptions: readonly string[];
}

export async function reorderByTraffic({ server, cli, map }: Services): Promise<void> {
  const { mpi, topology, cwd, launches } = await cliContextOf(server);
  const inputs = await askForInputs([...new Set(launches.flatMap(({ hostfile }) => hostfile ?? []))]);
  if (!inputs) return;
  const context = optionArguments({ '--mpi': mpi, '--topology': topology });
  const args = ['reorder', ...inputs, ...context, '--format', 'json', '--progress'];
  const output = await cli.output({ title: TITLE, args, cwd });
  if (output === undefined) return;

  const { rankfile, summary, heatMap, launchOptions } = JSON.parse(output) as Reordering;
  const [headline = '', ...details] = summary;
  const usage = `Save the rankfile, and launch with \`${['--rankfile FILE', ...launchOptions].join(' ')}\` in place of the pinning options.`;
  await showUnsaved(rankfile, 'rankfile');
  map.showPicture({
    title: TITLE,
    summary: headline,
    notes: [...notesOf(details), usage],
    svg: heatMap,
    variants: [],
  });
}

/** Each line is a note, except that the rows of a table, which are aligned with spaces, stay together. */
function notesOf(lines: readonly string[]): string[] {
  const paragraphs = lines.join('\n').split('\n\n');
  return paragraphs.flatMap((paragraph) => (paragraph.includes('  ') ? paragraph : paragraph.split('\n')));
}

async function askForInputs(namedHostfiles: readonly string[]): Promise<string[] | undefined> {
  const traffic = await ask(`${TITLE}: which ranks talk to each other?`, [
    {
      label: 'A profile…',
      description: 'IPM XML, Open MPI .prof files or Matrix Market',
      answer: () => askForPaths('Traffic profile'),
    },
    { label: 'A grid…', description: 'Each rank talks to its neighbours', answer: () => askForGrid([]) },
    {
      label: 'A periodic grid…',
      description: 'It wraps around on every axis',
      answer: () => askForGrid(['--periodic']),
    },
  ]);
  const hostfile = traffic && (await askForHostfile(namedHostfiles));
  if (!hostfile) return undefined;
  const switches = await ask(`${TITLE}: how are the hosts connected?`, [
    { label: 'One switch', answer: () => [] },
    { label: "As in Slurm's topology.conf…", answer: askForSwitches },
  ]);
  if (!switches) return undefined;
  const cores = await ask(`${TITLE}: how many cores does each rank get?`, [
    { label: 'One core', answer: () => [] },
    { label: 'Several…', description: 'For its threads. Needs a topology', answer: askForCores },
  ]);
  return cores && [...traffic, '--hostfile', hostfile, ...switches, ...cores];
}

async function askForGrid(flags: readonly string[]): Promise<string[] | undefined> {
  const grid = await window.showInputBox({ title: 'Ranks along each side of the grid', placeHolder: '16x16x8' });
  return grid ? [grid.trim(), ...flags] : undefined;
}

async function askForCores(): Promise<string[] | undefined> {
  const count = await window.showInputBox({
    title: 'Cores for each rank',
    validateInput: (text) => (/^[1-9]\d*$/.test(text.trim()) ? undefined : 'Give a whole number from 1 up.'),
  });
  return count === undefined ? undefined : ['--cores-per-rank', count.trim()];
}

async function askForHostfile(named: readonly string[]): Promise<string | undefined> {
  const browse = async (): Promise<string | undefined> => (await askForFile('Hostfile'))?.fsPath;
  if (named.length === 0) return browse();
  return ask(`${TITLE}: on which hosts?`, [
    ...named.map((path) => ({
      label: workspace.asRelativePath(path),
      description: 'Named by this script',
      answer: () => path,
    })),
    { label: 'Another hostfile…', answer: browse },
  ]);
}

async function askForSwitches(): Promise<string[] | undefined> {
  const file = await askForFile('topology.conf');
  return file && ['--switches', file.fsPath];
}
