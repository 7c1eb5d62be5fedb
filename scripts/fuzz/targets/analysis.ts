import type { Analysis, Finding } from '../../../server/src/analysis/analysis';
import { relatedOf } from '../../../server/src/analysis/check-output';
import { plansOf, type Plan } from '../../../server/src/analysis/plan';
import { pictureOf } from '../../../server/src/analysis/plan-output';
import { fixesFor, safeEdits } from '../../../server/src/edits/edits';
import { drawSvg, drawText } from '../../../server/src/picture';
import { RULES } from '../../../server/src/rules';
import { encloses } from '../../../server/src/text/span';
import { isSubset } from '../../../server/src/topology/cpu-set';
import { checkEdits, checkSpan, checkSvg, checkWording, promise } from '../promises';
import type { Target } from '../target';
import { projectTrial, projectWords } from './projects';

const RULE_IDS = new Set(RULES.map(({ id }) => id));

/** All that `check` and `plan` do, on scripts, headers, data files, manifests and rankwise.yaml. */
export const ANALYSIS: Target = {
  name: 'analysis',
  share: 25,
  words: projectWords,
  draw: (random) => projectTrial(random, examine),
};

function examine(analysis: Analysis): void {
  const { files } = analysis.contexts.initial;
  const fixes = analysis.findings().map((finding) => {
    checkFinding(finding, analysis);
    const own = fixesFor(finding.repairs, files);
    for (const { edits } of own) checkEdits(edits, files, finding.rule);
    return own;
  });
  checkEdits(safeEdits(fixes), files, 'fix-all');
  plansOf(analysis).forEach(checkPlan);
}

function checkFinding(finding: Finding, analysis: Analysis): void {
  const { rule, at, message } = finding;
  const { files } = analysis.contexts.initial;
  promise(RULE_IDS.has(rule), `${rule} is no rule`);
  checkWording(message, `a message of ${rule}`);
  checkSpan(at, files, `a finding of ${rule}`);
  for (const related of relatedOf(finding)) checkSpan(related.at, files, `a related place of ${rule}`);
  promise(isWithinOneCommand(finding, analysis), `a finding of ${rule} runs past its command or line`, finding.at);
}

function isWithinOneCommand({ at }: Finding, { contexts, scripts }: Analysis): boolean {
  const text = contexts.initial.files.read(at.file).source?.text.slice(at.start, at.end) ?? '';
  if (at.file.endsWith('.json') || !/[^\\\r]\r?\n/.test(text.trim())) return true;
  // A quoted value may hold line ends.
  return scripts.some(({ commands, assignments }) =>
    [...commands, ...assignments.map(({ setting }) => setting)].some(({ span }) => encloses(span, at)),
  );
}

function checkPlan(plan: Plan): void {
  const { placement, hardware, launch } = plan;
  const dialect = launch?.reading.dialect ?? 'no dialect';
  for (const { host, cpus } of placement.outcome === 'placed' ? placement.ranks : []) {
    const topology = hardware.topologyOf(host);
    const isOnHost = !cpus || (cpus.length > 0 && (!topology || isSubset(cpus, topology.cpus)));
    promise(isOnHost, `a rank of ${dialect} has no CPU, or one that its host lacks`, cpus);
  }
  const { summary, notes, layout } = pictureOf(plan);
  checkWording([summary, ...notes].join('\n'), `a plan of ${dialect}`);
  if (!layout) return;
  checkWording(drawText(layout), 'a text picture');
  checkSvg(drawSvg([{ title: summary, notes, layout }]));
}
