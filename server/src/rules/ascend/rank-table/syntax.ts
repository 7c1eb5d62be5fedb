import { tableRule } from './table-rule';

export const rankTableSyntax = tableRule('rank-table-syntax', {
  summary: 'A rank table is not plain JSON.',
  explanation:
    "HCCL fails with EI0004 on a comment or a trailing comma, although the vendor's samples have comments. " +
    'After any other syntax error, only the first is reported and the fields are not checked.',
  mistake: ['"rank_id": "1" }', '"rank_id": "1" },'],
});
