import type { Intent } from '../text/report';
import { shellWord } from '../text/words';
import type { Launch } from './launch';
import { forwarding } from './openmpi/forwarding';
import { isOpenMpiLaunch } from './openmpi/request';

/** Gives parameters a value for this launch: where they are already set, else by an option, else by an export. */
export function assign(launch: Launch, values: Readonly<Record<string, string>>): Intent[] {
  const intents: Intent[] = [];
  const forwarded: string[] = [];
  for (const [name, value] of Object.entries(values)) {
    const existing = launch.settings.get(name);
    if (existing) intents.push({ kind: 'replace', target: existing.value, text: value });
    else if (isOpenMpiLaunch(launch) && !name.startsWith('OMPI_MCA_')) forwarded.push(`${name}=${value}`);
    else intents.push(addition(launch, name, value));
  }
  return isOpenMpiLaunch(launch) ? [...intents, ...forwarding(forwarded, launch)] : intents;
}

function addition({ launcher, command }: Launch, name: string, value: string): Intent {
  const words = launcher.settingWords?.(name, value);
  if (words) return { kind: 'insert-words', side: 'after', of: command.words[0], words };
  return { kind: 'insert-line', above: command.span, text: `export ${name}=${shellWord(value)}` };
}
