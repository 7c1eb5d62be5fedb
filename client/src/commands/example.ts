import { showUnsaved } from './prompts';

const EXAMPLE = `#!/bin/bash
# rankwise: mpi=openmpi@4.1 topology=xeon-2x12

# Put the cursor on the underline, and ask for a quick fix.
export UCX_TLS=shm,mm
export OMP_NUM_THREADS=6

# Click the summary to open the map, then try PE=4.
mpirun -np 4 -H localhost:4 \\
  --map-by socket:PE=6 ./app
`;

/** For the walkthrough, whose reader may have no job script at hand. */
export function openExample(): Promise<void> {
  return showUnsaved(EXAMPLE, 'shellscript');
}
