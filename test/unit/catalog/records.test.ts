import Ajv from 'ajv';
import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import schema from '../../../schemas/parameter.schema.json';
import { REFERENCE_FOLDER, referencePages } from '../../../scripts/catalog/reference-pages';
import { createCatalog } from '../../../server/src/catalog/catalog';
import { DEVICES, MPI_DIALECTS } from '../../../server/src/catalog/dialect';
import { LIBRARIES } from '../../../server/src/catalog/libraries';
import { VALUE_TYPES } from '../../../server/src/catalog/types';
import { NEEDS, algorithmTable, planTargetOf } from '../../../server/src/catalog/ucg/algorithms';

const catalog = createCatalog();

/** Whatever `faultsOf` finds in any record, with the record's name. */
function faults(faultsOf) {
  return catalog.all().flatMap((parameter) => faultsOf(parameter).map((fault) => `${parameter.name}: ${fault}`));
}

describe('every built-in record', () => {
  it('fits the schema', () => {
    const validate = new Ajv({ allErrors: true }).compile(schema);
    const errorsOf = (parameter) =>
      validate(JSON.parse(JSON.stringify({ ...parameter, grammar: undefined })))
        ? []
        : validate.errors.map((error) => `${error.instancePath} ${error.message} ${JSON.stringify(error.params)}`);
    expect(faults(errorsOf)).toEqual([]);
  });

  it('is found by its name, and has a library and a source', () => {
    expect(faults((each) => (catalog.find(each.name) === each && catalog.concerns(each.name) ? [] : ['lost']))).toEqual(
      [],
    );
    expect(faults(({ library, source }) => (library !== 'own' && source ? [] : ['no origin']))).toEqual([]);
  });

  it('has a type that exists', () => {
    expect(faults(({ type = 'text' }) => (VALUE_TYPES.has(type) ? [] : [type]))).toEqual([]);
  });

  it('accepts its own default and examples', () => {
    const problemsOf = ({ grammar, examples = [], ...record }) =>
      [record.default, ...examples]
        .filter((value) => value !== undefined)
        .flatMap((value) => grammar.check?.(String(value), { dialects: MPI_DIALECTS }) ?? [])
        .map(({ message }) => message);
    expect(faults(problemsOf)).toEqual([]);
  });

  it('refers only to parameters and algorithms that exist', () => {
    const unknownNames = ({ related = [], replacement }) =>
      [...related, ...(replacement?.names ?? [])].filter((name) => !catalog.find(name));
    const unknownIds = ({ algorithms, documentedAlgorithms }) =>
      [algorithms, documentedAlgorithms]
        .flatMap((byCollective) => Object.entries(byCollective ?? {}))
        .flatMap(([collective, ids]) => ids.filter((id) => !algorithmTable(collective)?.algorithms[id]));
    const unknownNeeds = ({ name }) =>
      Object.values(planTargetOf(name)?.table?.algorithms ?? {})
        .flatMap(({ needs = [] }) => needs)
        .filter((need) => !(need in NEEDS));
    expect([unknownNames, unknownIds, unknownNeeds].flatMap(faults)).toEqual([]);
  });
});

describe('the schema', () => {
  it('names the libraries, dialects and devices that the code knows', () => {
    expect(schema.properties.library.enum).toEqual(Object.keys(LIBRARIES));
    expect(schema.properties.dialects.items.enum).toEqual(MPI_DIALECTS);
    expect(Object.keys(schema.properties.byDevice.properties)).toEqual(DEVICES);
  });
});

describe('the parameter reference', () => {
  it('is up to date (npm run generate:parameter-docs)', () => {
    const pages = referencePages();
    const stale = [...pages].filter(([file, text]) => readFileSync(`${REFERENCE_FOLDER}/${file}`, 'utf8') !== text);
    expect(stale.map(([file]) => file)).toEqual([]);
    expect(readdirSync(REFERENCE_FOLDER).sort()).toEqual([...pages.keys()].sort());
  });

  it('has an index that links every page', () => {
    const index = readFileSync('docs/parameters/README.md', 'utf8');
    expect([...referencePages().keys()].filter((file) => !index.includes(`(generated/${file})`))).toEqual([]);
  });
});
