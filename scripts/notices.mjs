import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying)/i;
const SEPARATOR = `\n\n${'-'.repeat(80)}\n\n`;

/** The name, version and licence text of every package that one of these files belongs to. */
export async function thirdPartyNotices(files) {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  const notices = new Set(await Promise.all([...folders].map(notice)));
  return ['Rankwise contains the following packages.', ...[...notices].sort()].join(SEPARATOR) + '\n';
}

async function notice(folder) {
  const { name, version, license } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
  const licenceFile = (await readdir(folder)).find((file) => LICENCE_FILE.test(file));
  const text = licenceFile ? await readFile(join(folder, licenceFile), 'utf8') : '';
  return `${name} ${version} (${license})\n\n${text}`.trim();
}
