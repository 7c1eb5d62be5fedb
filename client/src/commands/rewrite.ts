import { window } from 'vscode';
import type { RewriteWish } from '../../../server/src/protocol';
import { offerRewrite } from '../preview';
import type { Services } from '../services';
import { answersOf, ask } from './prompts';
import { launchOf, subjectOf, type Target } from './target';

const ON_THE_MAP = Symbol('on the map');
const RANKFILE = { value: 'rankfile', description: 'Freeze the placement as a rankfile' };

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
  else if (goal) await offerRewrite(server, launch, { action: 'pin', goal });
}

export async function translate({ server }: Services, target: Target): Promise<void> {
  const launch = launchOf(await subjectOf(server, target));
  const { dialects } = await server.request('rankwise/choices', null);
  const to = await ask('Translate this launch, keeping its placement', answersOf([...dialects, RANKFILE]));
  if (to) await offerRewrite(server, launch, { action: 'translate', to });
}

export const freeze = commandFor({ action: 'translate', to: RANKFILE.value });
export const makeReproducible = commandFor({ action: 'makeReproducible' });
export const recordTraffic = commandFor({ action: 'recordTraffic' });

function commandFor(wish: RewriteWish): (services: Services, target: Target) => Promise<void> {
  return async ({ server }, target) => offerRewrite(server, launchOf(await subjectOf(server, target)), wish);
}
