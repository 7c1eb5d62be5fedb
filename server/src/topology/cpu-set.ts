/** The kernel's CPU numbers, ascending and without repeats. */
export type CpuSet = readonly number[];
