import { cover } from '../../text/span';
import { isKnown, shown, spanOf } from '../../text/value';
import { code } from '../../text/words';
import type { Rule } from '../rule';
import { trainingWith } from './examples';

export const VALUE_CUT_OFF: Rule = {
  id: 'value-cut-off',
  manual: {
    summary: "An unquoted `;` ends a variable's value early.",
    explanation: 'The shell keeps what comes before it, and runs the rest as a command. The script goes on, with half the setting.',
    bad: trainingWith('HCCL_ALGO=level0:NA;level1:ring'),
    good: trainingWith('HCCL_ALGO="level0:NA;level1:ring"'),
  },
  *setting({ name, value, span }, { assignment, context }) {
    const rest = assignment?.cutOff;
    if (!rest || !context.catalog.find(name)) return;
    const written = cover(spanOf(value), spanOf(rest));
    const isLiteral = [value, rest].every((part) => isKnown(part) && part.pieces.every(({ quoting, via }) => quoting === 'bare' && via.length === 0));
    yield {
      severity: 'warning',
      at: cover(span, spanOf(rest)),
      message: `The shell ends \`${name}\` at the \`;\`, so it is only ${code(shown(value))}, and ${code(shown(rest))} is run as a command. Quote the value.`,
      repairs: isLiteral
        ? [{ title: 'Quote the value', safe: true, intents: [{ kind: 'edit', span: written, text: `"${value.text};${rest.text}"` }] }]
        : [],
    };
  },
};
