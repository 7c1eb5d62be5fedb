import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { findProgram, tool } from '../../support/programs';

export interface Mpi {
  readonly dialect: string;
  /** The folder of its launcher. */
  readonly bin: string;
  readonly needs: readonly string[];
  /** Options that give each rank a core of its own. */
  readonly pin: string;
  readonly programFileOption: string;
  compile(target: string, source?: string): void;
}

const SOURCE = join(import.meta.dirname, 'app.c');
const OPEN_MPI = { pin: '--map-by core --bind-to core', programFileOption: '--app' };

export const OPEN_MPI_4: Mpi = {
  ...OPEN_MPI,
  dialect: 'openmpi@4.1',
  bin: dirname(findProgram('mpirun.openmpi') ?? '.'),
  needs: ['mpirun.openmpi', 'mpicc.openmpi'],
  compile: (target, source = SOURCE) => execFileSync('mpicc.openmpi', ['-o', target, source]),
};
export const OPEN_MPI_5: Mpi = { ...OPEN_MPI, ...installed('openmpi5'), dialect: 'openmpi@5.0' };
export const MPICH: Mpi = {
  ...installed('mpich'),
  dialect: 'mpich@5.0',
  pin: '-bind-to core',
  programFileOption: '-configfile',
};
export const INTEL_MPI: Mpi = {
  // Intel's runtime package has no headers, and shares MPICH's binary interface.
  ...installed('intelmpi', 'mpich'),
  dialect: 'intelmpi@2021',
  pin: '-genv I_MPI_PIN_DOMAIN core',
  programFileOption: '-configfile',
};
export const MPIS = [OPEN_MPI_4, OPEN_MPI_5, MPICH, INTEL_MPI];

function installed(name: string, headersOf = name) {
  const bin = dirname(tool(name, 'mpirun'));
  const [headers, libraries] = [join(tool(headersOf, ''), '../include'), join(bin, '../lib')];
  return {
    bin,
    needs: ['gcc', tool(name, 'mpirun'), tool(headersOf, 'mpirun')],
    compile: (target: string, source = SOURCE) =>
      execFileSync('gcc', ['-o', target, source, `-I${headers}`, `-L${libraries}`, `-Wl,-rpath,${libraries}`, '-lmpi']),
  };
}
