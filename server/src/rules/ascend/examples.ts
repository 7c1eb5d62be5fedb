/** A script for the manual that exports the settings and starts eight ranks. */
export function trainingWith(...settings: readonly string[]): string {
  return scriptWith(settings, 'torchrun --nproc_per_node=8 train.py');
}

export function scriptWith(settings: readonly string[], command: string): string {
  return `${settings.map((setting) => `export ${setting}\n`).join('')}${command}\n`;
}

/** A table of one server with two devices, for the manual. */
export const SMALL_TABLE = `{
  "status": "completed",
  "version": "1.0",
  "server_count": "1",
  "server_list": [
    {
      "server_id": "node-0",
      "device": [
        { "device_id": "0", "rank_id": "0" },
        { "device_id": "1", "rank_id": "1" }
      ]
    }
  ]
}
`;
