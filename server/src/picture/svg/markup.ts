import { printable } from '../captions';

/** Those that are undefined are left out. */
export type Attributes = Readonly<Record<string, string | number | undefined>>;

/** `content` is markup: pass text through `escapeText` first. */
export function element(name: string, attributes: Attributes, content = ''): string {
  const written = Object.entries(attributes).map(([attribute, value]) =>
    value === undefined ? '' : ` ${attribute}="${typeof value === 'number' ? value : escapeText(value)}"`,
  );
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

export function tooltip(text: string): string {
  return element('title', {}, escapeText(text));
}

export function escapeText(text: string): string {
  return printable(text).replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
