import { savedLines } from '../../text/saved-output';

/**
 * The `CPU Affinity` column of `npu-smi info -t topo`, by physical device number.
 * The header row starts with `NPU0` too, but does not end in a CPU list.
 */
export function parseAffinityColumn(text: string): Map<number, string> {
  const column = new Map<number, string>();
  for (const line of savedLines(text)) {
    const cells = line.split(/\s+/);
    const device = /^NPU(\d+)$/i.exec(cells[0] ?? '')?.[1];
    const last = cells.at(-1) ?? '';
    if (device !== undefined && /^\d[\d,-]*$/.test(last)) column.set(Number(device), last);
  }
  return column;
}

/** Where a device stands in an A3 super pod. */
export interface PodDevice {
  readonly sdid: string;
  /** Absent if the output does not give it. */
  readonly pod?: string;
}

/** Joined outputs of `npu-smi info -t spod-info`, one for each device, in the order given. */
export function parsePodInfo(text: string): PodDevice[] {
  const valuesOf = (field: RegExp): string[] => savedLines(text).flatMap((line) => field.exec(line)?.[1] ?? []);
  const pods = valuesOf(/^Super Pod ID\s*:\s*(\d+)$/i);
  return valuesOf(/^SDID\s*:\s*(\d+)$/i).map((sdid, index) => ({ sdid, pod: pods[index] }));
}
