import type { Template } from '../../../catalog/ascend/rank-table-schema';
import type { JsonNode } from '../../../syntax/ascend/json';
import type { Span } from '../../../text/span';
import type { DataFile } from '../../data-file';

export const RANK_TABLE = 'rank table';

export interface RankTable extends DataFile {
  /** As much as could be read, even of broken text. */
  readonly root: JsonNode | undefined;
  /** Absent for the undocumented version 1.1, which is left alone. */
  readonly template: Template | undefined;
  /** In the file's order. Empty unless the table is complete and free of errors, so that nothing rests on a bad one. */
  readonly ranks: readonly TableRank[];
}

export interface TableRank {
  /** The cloud form of `group_list` has no numbers: `RANK_ID` holds a pod's name. */
  readonly rank?: number;
  /** Version 2.0 names no servers. */
  readonly server?: string;
  readonly superPod?: string;
  readonly device?: number;
  readonly hasDeviceAddress: boolean;
  readonly hasHostAddress: boolean;
  readonly at: Span;
}

export function isRankTable(file: DataFile): file is RankTable {
  return file.kind === RANK_TABLE;
}
