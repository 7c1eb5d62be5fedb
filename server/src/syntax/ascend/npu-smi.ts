/**
 * The `CPU Affinity` column of `npu-smi info -t topo`, by physical device number.
 * The header row starts with `NPU0` too, but does not end in a CPU list.
 */
export function parseAffinityColumn(text: string): Map<number, string> {
  const column = new Map<number, string>();
  for (const line of text.split('\n')) {
    const cells = line.trim().split(/\s+/);
    const device = /^NPU(\d+)$/i.exec(cells[0] ?? '')?.[1];
    const last = cells.at(-1) ?? '';
    if (device !== undefined && /^\d[\d,-]*$/.test(last)) column.set(Number(device), last);
  }
  return column;
}
