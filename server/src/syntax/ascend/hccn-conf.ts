import { savedLines } from '../../text/saved-output';

/** The address of each NPU's network card in a server's `/etc/hccn.conf`, by physical device number. */
export function parseHccnConf(text: string): Map<number, string> {
  const addresses = new Map<number, string>();
  for (const line of savedLines(text)) {
    const [, device, address] = /^address_(\d+)\s*=([^#]*)/i.exec(line) ?? [];
    if (address !== undefined) addresses.set(Number(device), address.trim());
  }
  return addresses;
}
