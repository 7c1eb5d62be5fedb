import type { OpenMpiLaunch, Program } from '../../launch/openmpi/request';
import { type Repair, replacement } from '../../text/report';
import { counted } from '../../text/words';

export function addOptions({ command }: OpenMpiLaunch, ...words: string[]): Repair {
  const intents = [{ kind: 'insert-words', side: 'after', of: command.words[0], words } as const];
  return { title: `Add ${words.join(' ')}`, safe: false, intents };
}

export function countRepair(launch: OpenMpiLaunch, { count }: Program, ranks: number): Repair {
  const repair = count ? replacement(count.written, String(ranks)) : addOptions(launch, '-np', String(ranks));
  return { ...repair, title: `Start ${counted(ranks, 'rank')}` };
}
