import { once } from 'node:events';

/** Writes to standard output at the reader's pace, so that a huge result is never held whole. */
export async function print(chunks: Iterable<string>): Promise<void> {
  for (const chunk of chunks) if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
}

export function complain(message: string): void {
  process.stderr.write(`rankwise: ${printable(message)}\n`);
}

/** Users' text must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}
