import type { Header } from '../../syntax/slurm/directives';
import { spanOf, type Value } from '../../text/value';
import type { Context } from '../context';
import { optionConflicts, shapeFault } from '../slurm/conflicts';
import { hasWholeNodes, readJob, type SlurmAllocation } from '../slurm/job';
import { certain, Requests } from '../slurm/requests';
import { layoutFaults } from './sbatch-layout';
import { readDirectives } from './sbatch-options';
import { slotsOf } from './sbatch-slots';
import { unsetVariables, variablesOf } from './sbatch-variables';

export function readSbatchHeader(header: Header, firstLine: Value, source: Value, context: Context): SlurmAllocation {
  const span = spanOf(firstLine);
  const { options, faults, hidden, isHeterogeneous } = readDirectives(header);
  const requests = new Requests(isHeterogeneous ? [] : options, hidden);
  const job = readJob(requests, span, context.hardware);
  const shape = shapeFault(job);
  const slots = slotsOf(job);
  const isMisread = faults.some(({ severity }) => severity !== 'info') || header.late.length > 0;
  const isWrong = isMisread || shape?.severity === 'error';
  return {
    scheduler: 'slurm',
    span,
    options,
    faults: [
      ...layoutFaults(header, firstLine, source),
      ...faults,
      ...optionConflicts(requests),
      ...(shape ? [shape] : []),
    ],
    nodes: certain(job.nodes),
    ...slots,
    // A header that is wrong already has its finding, and its counts may not be those meant.
    slots: isWrong ? undefined : slots.slots,
    assumptions: isWrong ? [...slots.assumptions, 'the header is taken as it stands'] : slots.assumptions,
    placeholderNames: !job.names,
    exclusive: hasWholeNodes(job),
    variables: variablesOf(job),
    job,
    unsetVariables: isMisread ? new Set() : unsetVariables(job, source),
  };
}
