import type { Repair } from '../../text/report';
import type { Job } from './job';

export const repinning: (job: Job, goal?: object) => Repair[] = () => [];
