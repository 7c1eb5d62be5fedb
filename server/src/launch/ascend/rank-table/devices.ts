import { isIP } from 'node:net';
import { member, scalarText, type JsonNode } from '../../../syntax/ascend/json';
import { numberIn, type Inspection } from './inspection';

/** Checks the physical numbers of one server's devices. */
export function checkDeviceIds(devices: readonly JsonNode[], highest: number, inspection: Inspection): void {
  const ids = devices.map((device) => member(device, 'device_id'));
  inspection.checkUnique(ids, 'HCCL refuses two ranks on one device of a server. Give each its own.');
  for (const id of ids) {
    if (!id || (numberIn(id) ?? 0) <= highest) continue;
    const message = `${inspection.quote(id)} makes HCCL refuse the table. Each server counts its devices from 0 to at most ${highest}.`;
    inspection.report('rank-table-field', id, message);
  }
}

/** Checks the card addresses of all devices of a table. */
export function checkDeviceAddresses(devices: readonly JsonNode[], inspection: Inspection): void {
  const addresses = devices.map((device) => member(device, 'device_ip'));
  inspection.checkUnique(
    addresses.filter((address) => familyOf(address) !== 0),
    "HCCL refuses two cards with one address. Take each from `address_N` in its server's `/etc/hccn.conf`.",
  );
}

/** Reports the first address that is not of the family that most have. */
export function checkOneFamily(addresses: readonly (JsonNode | undefined)[], inspection: Inspection): void {
  const ipv4 = addresses.filter((address) => familyOf(address) === 4);
  const ipv6 = addresses.filter((address) => familyOf(address) === 6);
  const [odd, usual] = ipv4.length < ipv6.length ? [ipv4[0], ipv6[0]] : [ipv6[0], ipv4[0]];
  if (!odd || !usual) return;
  const message = `${inspection.quote(odd)} is IPv${familyOf(odd)} among IPv${familyOf(usual)} addresses, so HCCL refuses the table. Keep to one family.`;
  const related = [{ at: inspection.placeOf(usual), message: 'An address of the other family.' }];
  inspection.report('rank-table-field', odd, message, { related });
}

export function isFilledIn(object: JsonNode, key: string): boolean {
  const value = member(object, key);
  return value !== undefined && scalarText(value) !== '';
}

function familyOf(address: JsonNode | undefined): number {
  return isIP(scalarText(address)?.split(',')[0] ?? '');
}
