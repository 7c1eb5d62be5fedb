import { computed, concat, matches, slice, spanOf, type Value } from '../text/value';

/** How each line of C shell control flow reads in sh. Conditions are left unknown. */
const CONTROL_FLOW: readonly (readonly [RegExp, string])[] = [
  [/^\s*else\s+if\b/, 'elif unknown; then :'],
  [/^\s*if\b.*\bthen\s*(#.*)?$/s, 'if unknown; then :'],
  [/^\s*else\b/, 'else :'],
  [/^\s*endif\b/, 'fi'],
  [/^\s*(foreach|while)\b/, 'while unknown; do :'],
  [/^\s*end\b/, 'done'],
  [/^\s*switch\b/, 'if false; then :'],
  [/^\s*(case\b.*|default\s*):/, 'elif unknown; then :'],
  [/^\s*endsw\b/, 'fi'],
  [/^\s*source\b/, 'source "$unknown"'],
];

/** Up to the command of `if (…) command`. */
const ONE_LINE_IF = /^\s*if\s*\([^#]*\)\s*(?=[\w./$])/;

/**
 * The part of a C shell script that can be checked, as sh: `setenv`, literal commands, and the branches around them.
 * Variables made by `set` are left out, and so are unknown.
 */
export function cshAsShell(source: Value): Value {
  const lines = matches(source, /(?:\\\n|[^\n])+/g);
  return concat(
    lines.flatMap((line) => [...translate(line), computed('\n', spanOf(slice(line, line.text.length)))]),
    source.site,
  );
}

function translate(line: Value): Value[] {
  const inPlaceOf = (text: string, start: number, end: number): Value =>
    computed(text, spanOf(slice(line, start, end)));
  const [, control] = CONTROL_FLOW.find(([pattern]) => pattern.test(line.text)) ?? [];
  if (control) return [inPlaceOf(control, 0, line.text.length)];
  const condition = ONE_LINE_IF.exec(line.text)?.[0].length;
  if (condition !== undefined) {
    const body = translate(slice(line, condition));
    return body.length > 0
      ? [inPlaceOf('if unknown; then ', 0, condition), ...body, inPlaceOf('\nfi', line.text.length, line.text.length)]
      : [];
  }
  const [head, keyword = '', name = ''] = /^(\s*(?:un)?setenv\s+)(\w+)[ \t]*/.exec(line.text) ?? [];
  if (head === undefined) return /^\s*(set\b|@|#)|[()]/.test(line.text) ? [] : [line];
  const nameEnd = keyword.length + name.length;
  const written = slice(line, keyword.length, nameEnd);
  const start = keyword.search(/\S/);
  if (keyword.includes('unsetenv')) return [inPlaceOf('unset ', start, keyword.length), written];
  return [
    inPlaceOf('export ', start, keyword.length),
    written,
    inPlaceOf('=', nameEnd, head.length),
    slice(line, head.length),
  ];
}
