import { touches } from '../text/span';
import { offsetIn } from '../text/value';
import type { Subject } from './subject';
import { writtenIn, type Written } from './written';

export interface Cursor {
  readonly written: Written;
  /** In the written text; absent on an expansion that stands for it, such as `$POLICY`. */
  readonly offset: number | undefined;
}

export function cursorAt(subject: Subject, offset: number): Cursor | undefined {
  const { file } = subject.source.site;
  let onExpansion: Written | undefined;
  for (const written of writtenIn(subject)) {
    const inside = offsetIn(written.text, file, offset);
    if (inside !== undefined) return { written, offset: inside };
    const isOnExpansion =
      written.part === 'value' && written.text.pieces.some(({ via, span }) => touches(via[0] ?? span, file, offset));
    if (isOnExpansion) onExpansion ??= written;
  }
  return onExpansion && { written: onExpansion, offset: undefined };
}
