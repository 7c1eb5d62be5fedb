import type { Rule } from '../rule';
import { ASCEND_MISSING_PARTNER } from './ascend-missing-partner';
import { ASCEND_OVERRIDDEN } from './ascend-overridden';
import { FAR_FROM_NPU } from './far-from-npu';
import { HCCL_AIV_CONFLICT } from './hccl-aiv-conflict';
import { HCCL_DETERMINISM_COST } from './hccl-determinism-cost';
import { HCCL_MIXED_DISCOVERY } from './hccl-mixed-discovery';
import { HCCL_OTHER_PRODUCT } from './hccl-other-product';
import { HCCL_SERVER_LINK } from './hccl-server-link';
import { HCCL_SHARED_ADDRESS } from './hccl-shared-address';
import { HCCL_STRICT_CONFLICT } from './hccl-strict-conflict';
import { HCCL_STRICT_REDUCTION } from './hccl-strict-reduction';
import { HCCL_TEST_OPTION } from './hccl-test-option';
import { HCCL_TIMEOUTS } from './hccl-timeouts';
import { NCCL_VARIABLE } from './nccl-variable';
import { NPU_AFFINITY_CANCELLED } from './npu-affinity-cancelled';
import { NPU_AFFINITY_OVERLAP } from './npu-affinity-overlap';
import { RANK_TABLE_MISMATCH } from './rank-table-mismatch';
import { RANK_TABLE_COUNT } from './rank-table/count';
import { RANK_TABLE_DUPLICATE } from './rank-table/duplicate';
import { RANK_TABLE_FIELD } from './rank-table/field';
import { RANK_TABLE_RANKS } from './rank-table/ranks';
import { RANK_TABLE_SUPER_POD } from './rank-table/super-pod';
import { RANK_TABLE_SYNTAX } from './rank-table/syntax';
import { SHARED_NPU } from './shared-npu';
import { TOO_FEW_NPUS } from './too-few-npus';
import { VALUE_CUT_OFF } from './value-cut-off';

export const ASCEND_RULES: readonly Rule[] = [
  ASCEND_MISSING_PARTNER,
  ASCEND_OVERRIDDEN,
  FAR_FROM_NPU,
  HCCL_AIV_CONFLICT,
  HCCL_DETERMINISM_COST,
  HCCL_MIXED_DISCOVERY,
  HCCL_OTHER_PRODUCT,
  HCCL_SERVER_LINK,
  HCCL_SHARED_ADDRESS,
  HCCL_STRICT_CONFLICT,
  HCCL_STRICT_REDUCTION,
  HCCL_TEST_OPTION,
  HCCL_TIMEOUTS,
  NCCL_VARIABLE,
  NPU_AFFINITY_CANCELLED,
  NPU_AFFINITY_OVERLAP,
  RANK_TABLE_MISMATCH,
  RANK_TABLE_COUNT,
  RANK_TABLE_DUPLICATE,
  RANK_TABLE_FIELD,
  RANK_TABLE_RANKS,
  RANK_TABLE_SUPER_POD,
  RANK_TABLE_SYNTAX,
  SHARED_NPU,
  TOO_FEW_NPUS,
  VALUE_CUT_OFF,
];
