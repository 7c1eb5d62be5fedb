import { window } from 'vscode';
import type { Services } from '../services';
import { readSetting } from '../settings';
import { optionArguments } from '../tasks/definition';
import { ask, askForFile, askForPaths, currentFolder, showUnsaved } from './prompts';

const TITLE = 'Reorder ranks by traffic';

/** What `rankwise reorder --format json` prints. */
interface Reordering {
  readonly rankfile: string;
  readonly summary: readonly string[];
  readonly heatMap: string;
  /** What the launch needs besides the rankfile. */
  readonly launchOptions: readonly string[];
}

export async function reorderByTraffic({ cli, map }: Services): Promise<void> {
  const inputs = await askForInputs();
  if (!inputs) return;
  const folder = currentFolder()?.uri;
  const context = optionArguments({
    '--mpi': readSetting('mpi', folder),
    '--topology': readSetting('topology', folder),
  });
  const output = await cli.output({
    title: TITLE,
    args: ['reorder', ...inputs, ...context, '--format', 'json', '--progress'],
    cwd: folder?.fsPath,
  });
  if (output === undefined) return;

  const { rankfile, summary, heatMap, launchOptions } = JSON.parse(output) as Reordering;
  const [headline = '', ...details] = summary;
  const usage = launchOptions.length > 0 ? [`Launch it with \`${launchOptions.join(' ')}\`.`] : [];
  await showUnsaved(rankfile, 'rankfile');
  map.showPicture({
    title: TITLE,
    summary: headline,
    notes: [...notesOf(details), ...usage],
    svg: heatMap,
    variants: 1,
  });
}

/** Each line is a note, except that the rows of a table, which are aligned with spaces, stay together. */
function notesOf(lines: readonly string[]): string[] {
  const paragraphs = lines.join('\n').split('\n\n');
  return paragraphs.flatMap((paragraph) => (paragraph.includes('  ') ? paragraph : paragraph.split('\n')));
}

async function askForInputs(): Promise<string[] | undefined> {
  const traffic = await ask(`${TITLE}: which ranks talk to each other?`, [
    {
      label: 'A profile…',
      description: 'IPM XML, Open MPI .prof files or Matrix Market',
      answer: () => askForPaths('Traffic profile'),
    },
    { label: 'A grid…', description: 'Each rank talks to its neighbours', answer: askForGrid },
  ]);
  const hostfile = traffic && (await askForFile('Hostfile'));
  if (!hostfile) return undefined;
  const switches = await ask(`${TITLE}: how are the hosts connected?`, [
    { label: 'One switch', answer: () => [] },
    { label: "As in Slurm's topology.conf…", answer: askForSwitches },
  ]);
  return switches && [...traffic, '--hostfile', hostfile.fsPath, ...switches];
}

async function askForGrid(): Promise<string[] | undefined> {
  const grid = await window.showInputBox({ title: 'Ranks along each side of the grid', placeHolder: '16x16x8' });
  return grid ? [grid.trim()] : undefined;
}

async function askForSwitches(): Promise<string[] | undefined> {
  const file = await askForFile('topology.conf');
  return file && ['--switches', file.fsPath];
}
