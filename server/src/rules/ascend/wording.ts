import { assign } from '../../launch/assign';
import type { Setting } from '../../launch/settings';
import type { Related, Repair } from '../../text/report';
import { shown } from '../../text/value';
import { code, shellWord } from '../../text/words';
import type { Job } from './job';

/** `NAME=value`, for a message. */
export function stated({ name, value }: Setting): string {
  return code(`${name}=${shown(value)}`);
}

export function otherSide(setting: Setting): Related {
  return { at: setting.span, message: `${stated(setting)} is set here.` };
}

export function changing(setting: Setting, text: string): Repair {
  return {
    title: `Set ${setting.name} to ${text}`,
    safe: false,
    intents: [{ kind: 'replace', target: setting.value, text }],
  };
}

/** None if the setting cannot be taken out. */
export function removing({ name, removal }: Setting): Repair[] {
  return removal.length > 0 ? [{ title: `Remove ${name}`, safe: false, intents: removal }] : [];
}

/** Sets a variable where it is set already, or else next to the setting that needs it. */
export function setting(job: Job, name: string, text: string, beside: Setting): Repair {
  const existing = job.settings.get(name);
  if (existing) return changing(existing, text);
  const title = `Set ${name} to ${text}`;
  if (job.launch && beside.via !== 'export')
    return { title, safe: false, intents: assign(job.launch, { [name]: text }) };
  const line = `${beside.via === 'export' ? 'export ' : ''}${name}=${shellWord(text)}`;
  return { title, safe: false, intents: [{ kind: 'insert-line', above: beside.span, text: line }] };
}
