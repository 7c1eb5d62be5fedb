import { INTEL_MPI } from '../../catalog/hydra/options';
import { usesLegacyEngine } from '../../launch/hydra/intel-pinning';
import type { Setting, Settings } from '../../launch/settings';
import type { Repair } from '../../text/report';
import { shown } from '../../text/value';
import { code } from '../../text/words';
import type { Scope, SettingsScope } from '../rule';

/** Under another library every `I_MPI_` variable is void, which a rule of its own says once. */
export function mayBeIntel({ dialects }: Scope): boolean {
  return dialects.includes(INTEL_MPI);
}

/** True only when the variable or a stated release says so. */
export function isLegacyEngine(settings: Settings, { launch }: SettingsScope): boolean {
  return usesLegacyEngine(settings.get('I_MPI_HYDRA_TOPOLIB')?.value.text, launch?.reading.release);
}

/** Settings that `-env` gives to different sections may never meet on one host. */
export function holdTogether(first: Setting, second: Setting): boolean {
  return first.segment === undefined || second.segment === undefined || first.segment === second.segment;
}

export function settingText({ name, value }: Setting): string {
  return code(`${name}=${shown(value)}`);
}

/** None for a setting that cannot be taken out. */
export function removals(...settings: readonly (Setting | undefined)[]): Repair[] {
  return settings.flatMap((setting) =>
    setting?.removal.length ? [{ title: `Remove ${setting.name}`, safe: false, intents: setting.removal }] : [],
  );
}
