import { readdirSync, readFileSync, statSync } from 'node:fs';
import { cached } from '../text/collections';
import type { FileContent, FileReader } from '../text/files';
import { LIMITS } from '../text/limits';
import { wholeFile } from '../text/value';

interface Snapshot {
  readonly content: FileContent;
  readonly stamp?: string;
}

/** Reads each file once, and again only if it has changed since `expire` was called. */
export class Disk implements FileReader {
  private current = new Map<string, Snapshot>();
  private expired = new Map<string, Snapshot>();
  private readonly listings = new Map<string, readonly string[]>();

  read(path: string): FileContent {
    return cached(this.current, path, () => snapshot(path, this.expired.get(path))).content;
  }

  list(folder: string): readonly string[] {
    return cached(this.listings, folder, () => namesIn(folder));
  }

  expire(): void {
    this.listings.clear();
    if (this.current.size > 0) [this.expired, this.current] = [this.current, new Map<string, Snapshot>()];
  }
}

export function contentOf(path: string, text: string): FileContent {
  return text.includes('\0') ? { problem: 'is not text' } : { source: wholeFile(path, text) };
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function snapshot(path: string, earlier: Snapshot | undefined): Snapshot {
  try {
    const status = statSync(path, { throwIfNoEntry: false });
    if (!status) return { content: { problem: 'does not exist' } };
    // Opening a FIFO or a device could block, or never end.
    if (!status.isFile()) return { content: { problem: 'is not a regular file' } };
    if (status.size > LIMITS.fileBytes) return { content: { problem: 'is too large' } };
    const stamp = `${status.ctimeMs}:${status.size}`;
    return earlier?.stamp === stamp ? earlier : { stamp, content: contentOf(path, readFileSync(path, 'utf8')) };
  } catch (error) {
    return {
      content: { problem: (error as NodeJS.ErrnoException).code === 'ENOTDIR' ? 'does not exist' : 'cannot be read' },
    };
  }
}
