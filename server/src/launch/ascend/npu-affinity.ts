import { parseAffinityColumn } from '../../syntax/ascend/npu-smi';
import { parseCpuList, type CpuSet } from '../../topology/cpu-set';

/** The CPUs beside each NPU, by physical device number. */
export type NpuAffinity = ReadonlyMap<number, CpuSet>;

/** Reads saved output of `npu-smi info -t topo`. It is empty if the text names no NPU's CPUs. */
export function readNpuAffinity(text: string): NpuAffinity {
  const affinity = new Map<number, CpuSet>();
  for (const [device, list] of parseAffinityColumn(text)) {
    const cpus = parseCpuList(list);
    if (cpus) affinity.set(device, cpus);
  }
  return affinity;
}
