import type { Setting, Settings } from '../../launch/settings';
import type { Related, Repair, Report } from '../../text/report';
import { shown } from '../../text/value';
import { code } from '../../text/words';
import { holdTogether } from '../hydra/conflicts';
import { parameterInUse, removalOf } from '../parameters/reading';
import type { Scope } from '../rule';

/** The setting, if its value is certain and a library that may be in use reads it. */
export function inForce(name: string, settings: Settings, scope: Scope): Setting | undefined {
  const setting = settings.known(name);
  return setting && parameterInUse(setting, scope) && setting;
}

/** Another setting of certain value that the same ranks get. */
export function beside(setting: Setting, name: string, settings: Settings): Setting | undefined {
  const other = settings.known(name);
  return other && holdTogether(setting, other) ? other : undefined;
}

/** The setting as its author wrote it, for a message. */
export function spelled({ written, value, via }: Setting): string {
  return code(`${written.text}${via === 'mca-option' ? ' ' : '='}${shown(value)}`);
}

export function pointingAt(setting: Setting): Related {
  return { at: setting.span, message: `${spelled(setting)} is set here.` };
}

/** A setting that another leaves with no effect. The reason reads on from the other: "… turns UCG off". */
export function cancelled(setting: Setting, by: Setting, reason: string, otherWayOut = removalOf(by)): Report {
  return {
    severity: 'warning',
    at: setting.span,
    faded: true,
    message: `${spelled(setting)} has no effect, because ${spelled(by)} ${reason}. Drop one of the two.`,
    related: [pointingAt(by)],
    repairs: [...removalOf(setting), ...otherWayOut],
  };
}

/** Gives a list another text, or removes the setting when no item is left. */
export function rewriting(title: string, setting: Setting, text: string): Repair[] {
  if (text === '') return removalOf(setting);
  return [{ title, safe: false, intents: [{ kind: 'replace', target: setting.value, text }] }];
}
