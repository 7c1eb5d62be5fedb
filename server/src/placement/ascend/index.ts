export { withNpus } from './hccl-test';
export { placeAscend } from './node';
