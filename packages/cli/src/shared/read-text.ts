import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { CliError, fileError } from './errors.ts';
import type { Io } from './io.ts';

const maxBytes = 256 * 2 ** 20;

/** UTF-8, or UTF-16 with a byte-order mark. With an `Io`, `-` is standard input. */
export async function readText(path: string, from: Pick<Io, 'cwd'> & Partial<Pick<Io, 'stdin'>>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (path === '-' && from.stdin) || createReadStream(resolve(from.cwd, path))) {
      size += chunk.length;
      if (size > maxBytes) throw new Error('it is over the limit of 256 MB');
      chunks.push(Buffer.from(chunk));
    }
  } catch (error) {
    throw fileError('read', path, error);
  }

  const bytes = Buffer.concat(chunks);
  const { getBOMEncoding } = await import('@exodus/bytes/encoding-lite.js');
  try {
    const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {}
  throw new CliError(`${path} is not UTF-8 text, or holds a NUL. Save it as UTF-8 (in a spreadsheet, as "CSV UTF-8").`);
}
