import { resolve } from 'node:path';

export interface Editor {
  readonly name: string;
  /** Where `.ci/run` installs this code-server. */
  readonly prefix: string;
  /** The Node that it was built for, which also runs its extensions. */
  readonly node: string;
}

/** The newest editor that is tested, and the oldest that package.json allows. */
export const EDITORS = {
  current: editor('VS Code 1.114', 'code-server'),
  floor: editor('VS Code 1.80', 'code-server-floor'),
};

function editor(name: string, folder: string): Editor {
  return { name, prefix: resolve('.tools', folder), node: resolve('.tools', folder, 'bin/node') };
}
