import { tableRule } from './table-rule';

export const rankTableSuperPod = tableRule('rank-table-super-pod', {
  summary: 'The super pods of a rank table do not match its servers.',
  explanation:
    'In version 1.2, every server is in one super pod, every member of a pod is a listed server, and the ' +
    'servers of a pod are listed together. Version 1.0 ignores super pods.',
  mistake: ['"device_id": "0",', '"device_id": "0", "super_device_id": "0",'],
});
