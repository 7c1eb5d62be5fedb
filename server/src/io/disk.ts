import { readdirSync, readFileSync, statSync } from 'node:fs';
import { cached } from '../text/collections';
import type { FileContent, FileReader } from '../text/files';
import { LIMITS } from '../text/limits';
import { wholeFile } from '../text/value';

/** Reads each file once, until told to forget it. */
export class Disk implements FileReader {
  private readonly contents = new Map<string, FileContent>();

  read(path: string): FileContent {
    return cached(this.contents, path, () => readContent(path));
  }

  list(folder: string): readonly string[] {
    try {
      return readdirSync(folder);
    } catch {
      return [];
    }
  }

  forget(path: string): void {
    this.contents.delete(path);
  }
}

export function contentOf(path: string, text: string): FileContent {
  return text.includes('\0') ? { problem: 'is not text' } : { source: wholeFile(path, text) };
}

function readContent(path: string): FileContent {
  try {
    const status = statSync(path);
    // Opening a FIFO or a device could block, or never end.
    if (!status.isFile()) return { problem: 'is not a regular file' };
    return status.size > LIMITS.fileBytes ? { problem: 'is too large' } : contentOf(path, readFileSync(path, 'utf8'));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return { problem: code === 'ENOENT' || code === 'ENOTDIR' ? 'does not exist' : 'cannot be read' };
  }
}
