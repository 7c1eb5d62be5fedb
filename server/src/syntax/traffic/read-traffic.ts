import { InputError } from '../../text/input-error';
import { isIpmLog, readIpmLog } from './ipm';
import { isMatrixMarket, readMatrixMarket } from './matrix-market';
import { isMonitoringOutput, readMonitoringOutput } from './monitoring';
import { HOW_TO_RECORD, type Traffic, type TrafficFile } from './traffic';

/** Reads a profile that is whole in one file. Its content, not its name, tells the format. */
export function readTraffic(file: TrafficFile): Traffic {
  if (isMatrixMarket(file.text)) return readMatrixMarket(file);
  if (isIpmLog(file.text)) return readIpmLog(file);
  if (isMonitoringOutput(file.text)) return readMonitoringOutput(file.name, [file]);
  throw new InputError(
    `${file.name} is not an IPM log, a Matrix Market file or Open MPI monitoring output. ` +
      `To record traffic, launch with: ${HOW_TO_RECORD}`,
  );
}
