import type { Rule } from '../rule';

export const paramsFileSyntax: Rule = {
  id: 'params-file-syntax',
  manual: {
    summary: 'A line of `mca-params.conf` or of a tune file does not set what it seems to.',
    explanation:
      'Names take no `export` and no `OMPI_MCA_` prefix. A value runs to the end of its line, so quotes and a trailing comment become part of it.',
    bad: { 'mca-params.conf': 'export OMPI_MCA_pml=ob1\n' },
    good: { 'mca-params.conf': 'pml = ob1\n' },
  },
};
