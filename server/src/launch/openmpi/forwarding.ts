import type { Intent } from '../../text/report';
import { ENV_LIST, listDelimiter } from './environment';
import type { OpenMpiLaunch } from './request';

/** Passes more variables to every rank. An item is `NAME` or `NAME=value`. */
export function forwarding(
  items: readonly string[],
  { request, settings, segments, command }: OpenMpiLaunch,
): Intent[] {
  if (items.length === 0) return [];
  const words = items.flatMap((item) => ['-x', item]);
  const first: Intent = { kind: 'insert-words', side: 'after', of: command.words[0], words };
  if (request.runtime !== 'orte') return [first];
  // 4.1 refuses `-x` beside its list of variables, and wants one for each program.
  const list = settings.get(ENV_LIST)?.value;
  if (list) return [{ kind: 'replace', target: list, text: [list.text, ...items].join(listDelimiter(settings)) }];
  const later = segments.slice(1).flatMap(({ program }) => program ?? []);
  return [first, ...later.map((of): Intent => ({ kind: 'insert-words', side: 'before', of, words }))];
}
