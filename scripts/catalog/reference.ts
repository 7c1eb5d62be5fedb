// Regenerates the parameter reference from the catalogue.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { REFERENCE_FOLDER, referencePages } from './reference-pages';

rmSync(REFERENCE_FOLDER, { recursive: true, force: true });
mkdirSync(REFERENCE_FOLDER, { recursive: true });
for (const [file, text] of referencePages()) writeFileSync(`${REFERENCE_FOLDER}/${file}`, text);
