import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { readMonitoringOutput } from '../syntax/traffic/monitoring';
import { readTraffic } from '../syntax/traffic/read-traffic';
import { HOW_TO_RECORD, type Traffic, type TrafficFile } from '../syntax/traffic/traffic';
import { groupBy } from '../text/collections';
import { InputError } from '../text/input-error';
import { LIMITS } from '../text/limits';
import { listed } from '../text/words';

/** Loads a profile. A `.prof` set may be named by its folder, its prefix, one of its files or all of them. */
export function loadTraffic(paths: readonly [string, ...string[]]): Traffic {
  const [path, ...others] = paths;
  const prefix = prefixOfSet(path);
  if (others.some((other) => prefix === undefined || prefixOfSet(other) !== prefix)) {
    throw new InputError('Several profiles were given, but a rankfile follows one run. Name one profile.');
  }
  if (prefix === undefined) return readTraffic(readProfileFile(path));

  const members = setsIn(dirname(prefix)).get(prefix);
  if (!members)
    throw new InputError(`${path} does not exist. Name a traffic profile, or a grid shape such as 16x16x8.`);
  return readMonitoringOutput(`${prefix}.*.prof`, readEach(members));
}

const RANK_SUFFIX = /\.\d+\.prof$/;

/** Undefined for a profile that is whole in one file. */
function prefixOfSet(path: string): string | undefined {
  // A set is often named after the program beside it, so its prefix may be a file too.
  const namesSet = RANK_SUFFIX.test(path) || existsSync(`${path}.0.prof`) || !existsSync(path);
  if (namesSet) return join(dirname(path), basename(path).replace(RANK_SUFFIX, ''));
  return statSync(path).isDirectory() ? onlySetIn(path) : undefined;
}

function onlySetIn(folder: string): string {
  const prefixes = [...setsIn(folder).keys()];
  if (prefixes.length > 1) {
    throw new InputError(`${folder} holds several profiles. Name one: ${listed(prefixes, 'or')}.`);
  }
  if (prefixes[0] === undefined) {
    throw new InputError(`${folder} has no .prof files. To record them, launch with: ${HOW_TO_RECORD}`);
  }
  return prefixes[0];
}

/** The files of each set in a folder, by prefix. */
function setsIn(folder: string): Map<string, string[]> {
  const names = existsSync(folder) ? orInputError(folder, () => readdirSync(folder)) : [];
  const paths = names.filter((name) => RANK_SUFFIX.test(name)).map((name) => join(folder, name));
  return groupBy(paths.sort(), (path) => path.replace(RANK_SUFFIX, ''));
}

function* readEach(paths: readonly string[]): Generator<TrafficFile> {
  for (const path of paths) yield readProfileFile(path);
}

/** Profiles bypass the FileReader, whose cache and size limit suit configuration files. */
function readProfileFile(path: string): TrafficFile {
  const status = orInputError(path, () => statSync(path));
  if (!status.isFile()) throw new InputError(`${path} is not a regular file. Save the profile to a file first.`);
  if (status.size > LIMITS.trafficFileBytes) {
    throw new InputError(`${path} is larger than ${LIMITS.trafficFileBytes} bytes. Record a .prof file for each rank.`);
  }
  return { name: path, text: orInputError(path, () => readFileSync(path, 'utf8')) };
}

function orInputError<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new InputError(`${path} cannot be read: ${error instanceof Error ? error.message : String(error)}.`);
  }
}
