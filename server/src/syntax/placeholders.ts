import { concat, shown, slice, spanOf, unknown, type Doubt, type Value } from '../text/value';

/** The marks that published examples and templates leave for the reader to fill in. */
const FORMS = [
  /(?<!\bcat ?)<<(?!EO|END)[A-Za-z_]\w{0,60}>>|<%[^\n]{1,200}?%>/, // <<NODES>>, but not a heredoc; ERB
  /(?<![<\w])<[\p{L}#][\p{L}\p{N} _./#:,-]{0,60}(?<! )>(?![\w&>])/u, // <project id>, but not <input >output
  /(?<=\w=)<[A-Za-z][^<>\n]{0,200}(?<! )>/, // dir=<any words at all>
  /(?<!\$)\{\{[^\n{}]{1,200}\}\}|\{%[^\n]{1,200}?%\}/, // Jinja, Helm
  /(?<![$\w}\\])\{[A-Za-z_][\w.]{0,60}\}/, // Python's format
  /@[A-Za-z_]\w{0,60}@|%[A-Z_]{2,60}%|\b__[A-Z]\w{0,60}__\b/, // configure, sed
  /@\[[A-Za-z_]\w{0,60}\]|%\([A-Za-z_]\w{0,60}\)[ds]|(?<==| -[\w-]{1,30} )(?:#[A-Z_]{2,60}#|##\w{2,60}##)/, // @[NODES], %(nodes)d, #NODES#
  /(?<![\w%+])%[a-z]{4,60}%|(?<=[=:])\{\([^\n{}]{1,200}\}/, // %nodes%, {(a + b) * c}
  /(?<=[\s="/:])![A-Z]{1,20}_\w{1,60}/, // !JOB_nodes
  /(?<![\w$.{-])(?:[xX]{2,}|[xX](?=\.[xX]))(?:\.[xX]+)*(?![\w=])/, // xxx, x.x.x.x
  /(?<==["'])(?:(?:[Yy]our|YOUR)[ _-][\w ,.-]{1,120}|[A-Z]{4,20}(?: [A-Z]{3,20}){2,9})(?=["'])/, // "Your interface", "HOST PORT RANGE"
  /(?<=[\s=])\[(?:[Yy]our|YOUR)[ _-][^\n[\]]{1,60}\]/, // [your account]
  /(?<=--[\w-]{1,30}=)your(?: [a-z]{2,20}){1,3}(?=[ \t]*(?:#|\r?\n|$))/, // --mail-user=your address
];
/** Every form starts with one of these. Looking for them first makes the search several times as fast. */
const FIRST_CHARACTER = '(?=[<{[@%#!_xyA-Z])';
const PLACEHOLDER = new RegExp(`${FIRST_CHARACTER}(?:${FORMS.map((form) => form.source).join('|')})`, 'gu');
/** No shell reads a directive, so more forms are blanks there. */
const DIRECTIVE_FORMS = [
  /<[^<>]{1,200}>/, // <you@example.org>
  /(?<=[= ])(?:\{[^{} ]{0,60} [^{}]{1,200}\}|\[[^[\] ]{0,60} [^[\]]{1,200}\])/, // {number of nodes}, [a queue]
  /\$\w[^$]{0,200}\$(?![\w{($])/, // $NODES$
];
const IN_DIRECTIVE = new RegExp([PLACEHOLDER, ...DIRECTIVE_FORMS].map((form) => form.source).join('|'), 'gu');
/** Words that the shell reads well enough, and that are only taken for blanks once something has refused them. */
const STAND_INS = [
  /^(?:[!@%#&?<[{\u00A3\u00A7]+|\*\*)[A-Za-z]/, // a name behind a mark
  /^(?:X|%[ds]|\{\}|[.?]{2,})$/,
  /^(?:_+|X{2,}_)[A-Za-z]\w*_X*$/, // _NAME_, XX_NAME_XX
  /^your[_-]|[_-]here$|_(?:TAG|VALUE)$|placeholder|change_?me|replace|^(?:todo|fixme|tbd)$/i,
  /^(?=.*[*xX])[\d*xX]+(?:\.[\d*xX]+){3}$/, // 10.0.*.1
];
const QUANTITY_NAME = /^N[PT]?$|PROC|TASK|NODE|THREAD|THRD|CORES|RANK|NUM|PPN|CPUS|GPUS|COUNT|NPES/i;
const TEMPLATE_FILE = /(?:(?<![a-z])(?:template|tmpl|tpl)(?![a-z])[^/\\]*|\.(?:in|m4|mako|j2|jinja2?|erb|mustache))$/i;
const TEMPLATE_FOLDER = /(?<![a-z])templates[/\\][^/\\]*$/i;
const REASON = 'is a template placeholder';

/** The text with each placeholder as an unknown value. */
export function maskPlaceholders(source: Value): Value {
  return masking(source, PLACEHOLDER);
}

export function maskDirectivePlaceholders(line: Value): Value {
  return masking(line, IN_DIRECTIVE);
}

function masking(source: Value, pattern: RegExp): Value {
  const parts: Value[] = [];
  let end = 0;
  for (const { 0: text, index } of source.text.matchAll(pattern)) {
    const span = spanOf(slice(source, index, index + text.length));
    if (index > end) parts.push(slice(source, end, index));
    parts.push(unknown(span, `\`${shown(text)}\` ${REASON}`));
    end = index + text.length;
  }
  return end === 0 ? source : concat([...parts, slice(source, end)], source.site);
}

/** Whether a refused word was left for a tool or the reader to replace, and is no slip of the hand. */
export function isStandIn(word: string): boolean {
  // One with a digit, such as `node_0`, is a host's own name.
  const isName = /^(?:[A-Z]+|[A-Za-z]+_[A-Za-z_]+)$/.test(word);
  return (isName && QUANTITY_NAME.test(word)) || STAND_INS.some((form) => form.test(word));
}

/** Whether a file's name, or its folder's, says that a tool fills it in before it is used. */
export function isTemplateFile(path: string): boolean {
  return TEMPLATE_FILE.test(path) || TEMPLATE_FOLDER.test(path);
}

export function isPlaceholder(doubt: Doubt): boolean {
  return doubt.reason.endsWith(REASON);
}
