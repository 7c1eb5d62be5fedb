import { execFile } from 'node:child_process';
import which from 'which';
import { parseDialect, type Dialect } from '../catalog/dialect';

/** An MPI launcher that is really installed. */
export interface InstalledLauncher {
  readonly path: string;
  /** Absent if it is none that Rankwise models. */
  readonly dialect?: Dialect;
  readonly release?: string;
  /** The library binds each rank again in `MPI_Init`, as MVAPICH does. */
  readonly pinsAgain: boolean;
}

const VERSION_MILLISECONDS = 10_000;
/** What each family's `--version` prints, with the release. */
const VERSION_LINES: readonly (readonly [family: string, pattern: RegExp])[] = [
  ['openmpi', /\((?:Open MPI|OpenRTE)\) (\d+(?:\.\d+)*)/],
  ['intelmpi', /Intel\(R\) MPI Library.*Version (\d+(?:\.\d+)*)/],
  ['mpich', /HYDRA build details:\s+Version:\s+(\d+(?:\.\d+)*)/],
];

/** Asks a launcher, given by its name on PATH or by its path, what it is. Undefined if there is none. */
export async function detectLauncher(name = 'mpirun'): Promise<InstalledLauncher | undefined> {
  const path = await which(name, { nothrow: true });
  if (path === null) return undefined;
  const output = await new Promise<string>((resolve) => {
    execFile(path, ['--version'], { timeout: VERSION_MILLISECONDS }, (_error, stdout, stderr) => {
      resolve(stdout + stderr);
    });
  });
  return launcherFrom(path, output);
}

export function launcherFrom(path: string, versionOutput: string): InstalledLauncher {
  const pinsAgain = /mvapich/i.test(versionOutput);
  // PRRTE, the runtime of Open MPI 5, has release numbers of its own.
  if (versionOutput.includes('(PRRTE)')) return { path, dialect: 'openmpi@5.0', pinsAgain };
  for (const [family, pattern] of VERSION_LINES) {
    const release = pattern.exec(versionOutput)?.[1];
    if (release) return { path, dialect: parseDialect(`${family}@${release}`)?.dialects[0], release, pinsAgain };
  }
  return { path, pinsAgain };
}

export function missingLauncherAdvice(name: string): string {
  const remedies: Readonly<Record<string, string>> = {
    srun: 'Run this on a Slurm cluster, or use an MPI launcher here.',
    sbatch: "Submit from one of the cluster's login nodes.",
    torchrun: 'Activate the Python environment that has PyTorch, or install it with `pip install torch`.',
    msrun: 'Activate the Python environment that has MindSpore, or install it with `pip install mindspore`.',
  };
  const remedy =
    remedies[name] ??
    'On a cluster, load an MPI in the script (`module avail` lists them). Elsewhere install one: ' +
      '`apt install openmpi-bin`, `dnf install openmpi`, `brew install open-mpi` or `conda install -c conda-forge openmpi`.';
  return `\`${name}\` ${name.includes('/') ? 'does not exist' : 'is not on PATH'}, so the job cannot start. ${remedy}`;
}
