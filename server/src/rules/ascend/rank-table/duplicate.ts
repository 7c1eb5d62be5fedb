import { tableRule } from './table-rule';

export const rankTableDuplicate = tableRule('rank-table-duplicate', {
  summary: 'A rank table repeats a name, a device, an address or a port.',
  explanation:
    'Server names, super pod names and card addresses are unique in the file, devices and host ports in their ' +
    'server, and SDIDs in their super pod.',
  mistake: ['"device_id": "1"', '"device_id": "0"'],
});
