import type { Setting, Settings } from '../../launch/settings';
import type { Repair } from '../../text/report';
import type { Scope } from '../rule';
import { inForce, withItems } from './conflicts';

/** An MCA framework's value: `a,b` is only these components, and `^a,b` all but these. */
export interface Selection {
  readonly setting: Setting;
  readonly isExclusion: boolean;
  readonly names: readonly string[];
}

/** None for a list that Open MPI refuses, which is a bad value. */
export function selectionOf(framework: string, settings: Settings, scope: Scope): Selection | undefined {
  const setting = inForce(`OMPI_MCA_${framework}`, settings, scope);
  if (!setting || setting.value.text === '') return undefined;
  const problems = scope.context.catalog.find(setting.name)?.grammar.check?.(setting.value.text, scope) ?? [];
  return problems.length > 0 ? undefined : parseSelection(setting);
}

export function parseSelection(setting: Setting): Selection {
  const { text } = setting.value;
  return { setting, isExclusion: text.startsWith('^'), names: text.replace(/^\^+/, '').split(',').filter(Boolean) };
}

export function allows({ isExclusion, names }: Selection, component: string): boolean {
  return names.includes(component) !== isExclusion;
}

/** The one point-to-point layer that the `pml` list leaves, if it names one. */
export function forcedLayer(settings: Settings, scope: Scope): string | undefined {
  const layers = selectionOf('pml', settings, scope);
  const names = layers?.isExclusion === false ? layers.names.filter((name) => name !== 'monitoring') : [];
  return names.length === 1 ? names[0] : undefined;
}

/** Whether Open MPI is told to carry its messages without UCX. */
export function avoidsUcx(settings: Settings, scope: Scope): boolean {
  const layers = selectionOf('pml', settings, scope);
  return layers !== undefined && !allows(layers, 'ucx');
}

export function allowing({ setting, isExclusion, names }: Selection, component: string): Repair[] {
  const title = `Allow ${component} in ${setting.written.text}`;
  if (!isExclusion) return withItems(title, setting, [...names, component]);
  const others = names.filter((name) => name !== component);
  return withItems(title, setting, others, '^');
}
