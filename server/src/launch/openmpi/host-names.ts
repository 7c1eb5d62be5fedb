import { parseDashHost } from '../../syntax/openmpi/dash-host';
import type { Token } from '../../syntax/openmpi/tokens';
import { isKnown, slice, type Value } from '../../text/value';
import type { DataFile } from '../data-file';
import type { Launch } from '../launch';
import { isHostfile, isRankfile } from './formats';
import { isOpenMpiLaunch, type Request } from './request';
import { usesOf } from './source';

export const LAUNCH_HOST = 'localhost';

/** Each host name that is written in a hostfile, a rankfile or a command's `-H`, without user or count. */
export function hostMentions(subject: DataFile | Launch): Value[] {
  if ('command' in subject) {
    const lists = isOpenMpiLaunch(subject) ? usesOf(subject.options, 'host').flatMap(({ values }) => values) : [];
    return lists.flatMap((list) => namesIn(list, parseDashHost(list.text)));
  }
  if (isHostfile(subject)) return namesIn(subject.source, subject.entries);
  return isRankfile(subject) ? namesIn(subject.source, subject.lines) : [];
}

/** Equal for the names that mpirun takes for one host. */
export function hostKey(name: string, request?: Pick<Request, 'launchHost' | 'keepsDomains'>): string {
  if (name === '127.0.0.1') return LAUNCH_HOST;
  const key = request?.keepsDomains ? name : withoutDomain(name);
  return request?.launchHost !== undefined && withoutDomain(key) === withoutDomain(request.launchHost)
    ? LAUNCH_HOST
    : key;
}

/** `+n2` is the third host of the allocation, and `+e` an empty one. */
export function isRelativeHost(name: string): boolean {
  return name.startsWith('+');
}

function withoutDomain(name: string): string {
  const dot = name.indexOf('.');
  return dot < 0 || /^[\d.]+$/.test(name) ? name : name.slice(0, dot);
}

function namesIn(text: Value, entries: readonly { readonly host: Token }[]): Value[] {
  const names = entries.filter(({ host }) => !isRelativeHost(host.text));
  return names.map(({ host }) => slice(text, host.start, host.end)).filter(isKnown);
}
