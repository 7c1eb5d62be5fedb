import { uniqueBy } from '../text/collections';
import { spanKey, touches, type Span } from '../text/span';
import { spanOf } from '../text/value';
import type { Subject } from './subject';

export interface Link {
  readonly span: Span;
  readonly path: string;
}

/** The arguments that name a file which is there to open. */
export function linksIn({ analysis, source }: Subject): Link[] {
  const named = analysis.variants.flatMap(({ launches }) => launches[0]?.files ?? []);
  const links = [...named, ...analysis.scripts.flatMap(({ sourced }) => sourced)].flatMap(({ argument, path }) => {
    const span = spanOf(argument);
    const isThere = path !== undefined && analysis.contexts.initial.files.read(path).source !== undefined;
    return isThere && span.file === source.site.file ? [{ span, path }] : [];
  });
  return uniqueBy(links, ({ span }) => spanKey(span));
}

export function definitionAt(subject: Subject, offset: number): Span | undefined {
  const { data, source } = subject;
  if (data) return data.features?.definition?.(data.file, offset, data.scope);
  const link = linksIn(subject).find(({ span }) => touches(span, source.site.file, offset));
  return link && { file: link.path, start: 0, end: 0 };
}
