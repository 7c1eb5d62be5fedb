import { resolve } from 'node:path';
import { completionsAt } from '../../server/src/features/completion';
import { hoverAt } from '../../server/src/features/hover';
import { namedSubject, ownSubject } from '../../server/src/features/subject';
import { analyseProject, filesOf, ROOT } from './project';

export const CURSOR = '‸';

/** The document that holds the cursor, as the first file's analysis sees it, and the cursor's offset. */
export function subjectAt(input, choices = {}) {
  const marked = Object.entries(filesOf(input));
  const [name, text] = marked.find(([, content]) => content.includes(CURSOR)) ?? marked[0];
  const analysis = analyseProject(
    Object.fromEntries(marked.map(([file, content]) => [file, content.replace(CURSOR, '')])),
    choices,
  );
  const { source } = analysis.contexts.initial.files.read(resolve(ROOT, name));
  return {
    subject: source === analysis.source ? ownSubject(analysis) : namedSubject(source, analysis),
    offset: text.indexOf(CURSOR),
  };
}

export function hover(input, choices = {}) {
  const { subject, offset } = subjectAt(input, choices);
  return hoverAt(subject, offset)?.markdown;
}

/** The labels offered at the cursor. */
export function complete(input, choices = {}) {
  const { subject, offset } = subjectAt(input, choices);
  return completionsAt(subject, offset).map(({ text }) => text);
}

/** The cursor's line after accepting the completion with that label. */
export function accept(input, label, choices = {}) {
  const { subject, offset } = subjectAt(input, choices);
  const { span } = completionsAt(subject, offset).find(({ text }) => text === label);
  const { text } = subject.source;
  return text.slice(0, span.start).split('\n').pop() + label + text.slice(span.end).split('\n')[0];
}
