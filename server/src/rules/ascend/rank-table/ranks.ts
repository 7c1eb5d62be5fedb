import { tableRule } from './table-rule';

export const rankTableRanks = tableRule('rank-table-ranks', {
  summary: 'The ranks of a table are not exactly 0 to N-1.',
  explanation:
    'They may come in any order, but each server should hold one unbroken run. Neighbouring bad ranks, as when' +
    ' every server counts from 0, get one finding.',
  mistake: ['"rank_id": "1"', '"rank_id": "2"'],
});
