import { type CodeAction, commands, window } from 'vscode';
import { previewRewrite } from '../preview';
import type { Services } from '../services';
import { answersOf, ask } from './prompts';
import { launchOf, subjectOf, type Target } from './target';

const ON_THE_MAP = Symbol('on the map');
const RANKFILE = { value: 'rankfile', description: 'Freeze the placement as a rankfile' };
const RECORD_TRAFFIC = 'refactor.rewrite.recordTraffic';

export async function pin({ server, map }: Services, target: Target): Promise<void> {
  const launch = launchOf(await subjectOf(server, target));
  const { goals } = await server.request('rankwise/choices', null);
  const prompt = `Combine goals with commas: ${goals.map(({ value }) => value).join(', ')}`;
  const goal = await ask<string | typeof ON_THE_MAP>('Pin this launch', [
    ...answersOf(goals),
    { label: '$(edit) Write a goal…', answer: () => window.showInputBox({ title: 'Pinning goal', prompt }) },
    { label: '$(layout) Pick cores on the map', answer: () => ON_THE_MAP },
  ]);
  if (goal === ON_THE_MAP) map.pickCores(launch);
  else if (goal) await previewRewrite(await server.request('rankwise/pin', { ...launch, goal }));
}

export async function translate({ server }: Services, target: Target): Promise<void> {
  const launch = launchOf(await subjectOf(server, target));
  const { dialects } = await server.request('rankwise/choices', null);
  const to = await ask('Translate this launch, keeping its placement', answersOf([...dialects, RANKFILE]));
  if (to) await previewRewrite(await server.request('rankwise/translate', { ...launch, to }));
}

export async function freeze({ server }: Services, target: Target): Promise<void> {
  const launch = launchOf(await subjectOf(server, target));
  await previewRewrite(await server.request('rankwise/translate', { ...launch, to: RANKFILE.value }));
}

export async function recordTraffic({ server }: Services, target: Target): Promise<void> {
  const subject = await subjectOf(server, target);
  const { document } = subject;
  const { range } = document.lineAt(launchOf(subject).line);
  const [action] = await commands.executeCommand<CodeAction[]>(
    'vscode.executeCodeActionProvider',
    document.uri,
    range,
    RECORD_TRAFFIC,
  );
  if (!action?.edit) throw new Error('This launch records its traffic already, or its launcher has no way to.');
  const changes = action.edit
    .entries()
    .flatMap(([uri, edits]) => edits.map(({ range, newText }) => ({ uri: uri.toString(), range, newText })));
  await previewRewrite({ title: action.title, edit: { changes, newFiles: [] }, notes: [] });
}
