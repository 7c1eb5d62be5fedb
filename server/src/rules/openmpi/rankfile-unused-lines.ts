import { isOpenMpiLaunch, statedRankCount } from '../../launch/openmpi/request';
import { spanAt } from '../../text/value';
import { counted } from '../../text/words';
import type { Rule } from '../rule';

const rankfile = 'rank 0=node01 slot=0\nrank 1=node02 slot=0\n';

export const rankfileUnusedLines: Rule = {
  id: 'rankfile-unused-lines',
  manual: {
    summary: 'The job starts fewer ranks than its rankfile lists.',
    explanation:
      'Without `-np`, Open MPI 4.1 counts only the lines whose host is in the host list, and silently leaves the last ranks out. When `-np` asks for fewer ranks, it is only advice.',
    bad: { 'job.sh': 'mpirun -H node01 --rankfile rankfile ./app\n', rankfile },
    good: { 'job.sh': 'mpirun -H node01,node02 --rankfile rankfile ./app\n', rankfile },
    context: { mpi: 'openmpi@4.1' },
  },
  *launch(launch, { placed }) {
    if (!isOpenMpiLaunch(launch)) return;
    const { request } = launch;
    if (!request.rankfile) return;
    const started = placed()?.ranks.length ?? Infinity;
    const unused = request.rankfile.value.lines.find(({ rank }) => rank >= started);
    if (!unused) return;
    const [program] = request.programs;
    const isAsked = statedRankCount(request) !== undefined;
    const why = isAsked ? '' : ', because the host list lacks their hosts. Add those hosts';
    yield {
      severity: isAsked ? 'info' : 'warning',
      at: (program?.count ?? program?.hosts ?? request.rankfile).at,
      message: `Only ${started} of the rankfile's ${counted(request.rankfile.value.lines.length, 'rank')} start. The others are left out without a word${why}.`,
      related: [
        { at: spanAt(request.rankfile.value.source, unused.start, unused.end), message: 'This line is not used' },
      ],
    };
  },
};
