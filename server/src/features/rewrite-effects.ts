import type { Analysis, Variant } from '../analysis/analysis';
import { isSamePlacement, planOf } from '../analysis/plan';
import { linesOf } from '../text/files';
import { sameSpan } from '../text/span';
import { counted } from '../text/words';

const TOLD_BY_TRANSLATION = 'other-library';

/** What a rewrite of one launch does beyond that launch, in sentences. */
export function sideEffects(rewritten: Variant, before: Analysis, after: Analysis): string[] {
  const isSibling = ({ command }: Variant): boolean => sameSpan(command.span, rewritten.command.span);
  const ways = before.variants.filter(isSibling).length;
  const moved = before.variants.filter(
    (variant, index) => !isSibling(variant) && differ(variant, after.variants[index]),
  );
  const known = new Set([TOLD_BY_TRANSLATION, ...before.findings().map(({ rule }) => rule)]);
  const findings = after.findings().filter(({ rule, severity }) => severity !== 'info' && !known.has(rule));
  return [
    ...new Set([
      ...(ways > 1
        ? [`The command runs in ${counted(ways, 'way')}, and only one of them was checked. See the others on the map.`]
        : []),
      ...moved.map(
        (variant) =>
          `The launch on line ${lineOf(variant)} shares a setting with this one, so its placement changes too.`,
      ),
      ...findings.map(({ severity, message }) => `New ${severity}: ${message}`),
    ]),
  ];
}

function differ(before: Variant, after: Variant | undefined): boolean {
  if (!after) return true;
  const [old, fresh] = [planOf(before).placement, planOf(after).placement];
  return !isSamePlacement(old, fresh) || settingsOf(before) !== settingsOf(after);
}

/** With no topology the placements hold no CPUs, so a lost setting shows only here. */
function settingsOf({ command, launches: [launch] }: Variant): string {
  const words = command.words.map(({ text }) => text);
  return JSON.stringify([words, launch?.shape.pinning !== undefined]);
}

function lineOf({ command: { span }, context }: Variant): number {
  return linesOf(context.files, span.file).rangeOf(span).start.line + 1;
}
