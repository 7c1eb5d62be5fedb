import { DIALECTS, type Dialect } from '../catalog/dialect';
import type { Hardware } from '../launch/context';
import type { Launch } from '../launch/launch';
import { faultsOf } from '../launch/read';
import { programFault } from '../launch/program';
import { cached } from '../text/collections';
import type { Doubt } from '../text/value';
import { placeAscend } from './ascend';
import { placeHydra } from './hydra';
import { placeOpenMpi } from './openmpi';
import type { Placement, Simulator } from './placement';
import { placeSlurm } from './slurm';

const SIMULATORS: Readonly<Record<Dialect, Simulator>> = {
  'openmpi@5.0': placeOpenMpi,
  'openmpi@4.1': placeOpenMpi,
  'hypermpi@1.3': placeOpenMpi,
  'intelmpi@2021': placeHydra,
  'mpich@5.0': placeHydra,
  slurm: placeSlurm,
  torchrun: placeAscend,
  msrun: placeAscend,
  process: placeAscend,
};

const placements = new WeakMap<Launch, WeakMap<Hardware, Placement>>();

/** Where the launch's ranks will run, why it will be refused, or what is missing to tell. */
export function place(launch: Launch, hardware: Hardware): Placement {
  const byHardware = cached(placements, launch, () => new WeakMap<Hardware, Placement>());
  return cached(byHardware, hardware, () => predict(launch, hardware));
}

/** A doubt, and how to lift it. */
export function describeDoubt({ reason, variable }: Doubt): string {
  return variable === undefined ? reason : `${reason}; supply it with \`# rankwise: assume ${variable}=…\``;
}

function predict(launch: Launch, hardware: Hardware): Placement {
  if (launch.isQuery)
    return {
      outcome: 'unknown',
      reason: `it asks ${DIALECTS[launch.reading.dialect].title} a question and starts nothing`,
    };
  const faults = [...(launch.command.allocation?.faults ?? []), programFault(launch), ...faultsOf(launch)];
  const fault = faults.find((candidate) => candidate?.severity === 'error');
  if (fault) return { outcome: 'refused', fault, assumptions: [] };
  const missing = launch.doubts.find(({ certainty }) => certainty === 'unknown');
  if (missing) return { outcome: 'unknown', reason: describeDoubt(missing) };

  const assumptions = new Set(launch.doubts.map(({ reason }) => reason));
  const placement = SIMULATORS[launch.reading.dialect](launch, {
    topologyOf(host) {
      const topology = hardware.topologyOf(host);
      if (topology?.assumption !== undefined) assumptions.add(topology.assumption);
      return topology;
    },
  });
  if (placement.outcome === 'unknown' || assumptions.size === 0) return placement;
  return { ...placement, assumptions: [...new Set([...assumptions, ...placement.assumptions])] };
}
