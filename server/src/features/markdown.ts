/** Any text as inline code, whatever backticks or line ends it holds. */
export function inlineCode(text: string): string {
  const oneLine = text.replace(/[\r\n]+/g, ' ');
  const longestRun = (oneLine.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = '`'.repeat(longestRun + 1);
  return longestRun > 0 || oneLine === '' ? `${fence} ${oneLine} ${fence}` : `${fence}${oneLine}${fence}`;
}

/** A message or an explanation: its backticks mark code, and nothing else in it is markup. */
export function prose(text: string): string {
  return text
    .split(/`([^`\r\n]+)`/)
    .map((part, index) => (index % 2 === 1 ? inlineCode(part) : escapeMarkdown(part)))
    .join('');
}

export function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>|~&#!$]/g, '\\$&').replace(/:(?=\/\/)/g, '\\:');
}

export function paragraphs(...parts: readonly (string | undefined | false)[]): string {
  return parts.filter(Boolean).join('\n\n');
}
