import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { join, posix, resolve } from 'node:path';
import { AceError } from '@ace/core';
import { cached, type Fetching } from './cache.ts';
import { downloadFile } from './download.ts';
import { hubUrl, isHubName } from './hub.ts';

export type ModelSource =
  | { type: 'file'; path: string }
  | { type: 'gguf'; url: URL; entry: string }
  | { type: 'safetensors'; repository: string };

export function parseModelSource(source: string): ModelSource {
  const parsed = typeof source === 'string' ? parse(source) : undefined;
  if (!parsed) {
    const forms = 'a path to a .gguf file, hf:owner/repo/file.gguf, an https URL, or a hub name such as owner/repo';
    throw new AceError('invalid-input', `A local model's source must be ${forms}.`);
  }
  if (parsed.type === 'gguf' && /-\d{5}-of-\d{5}\.gguf$/.test(parsed.url.pathname)) {
    const message = 'This GGUF is split into parts. Download them to one folder and give the path of the first.';
    throw new AceError('unsupported-model', message);
  }
  return parsed;
}

function parse(source: string): ModelSource | undefined {
  if (source.startsWith('hf:')) {
    const [, repository = '', file = ''] = /^hf:([^/]+\/[^/]+)\/((?:\w[^/\\]*\/)*\w[^/\\]*\.gguf)$/i.exec(source) ?? [];
    if (!isHubName(repository)) return undefined;
    return { type: 'gguf', url: hubUrl(repository, file), entry: join('gguf', repository, file) };
  }
  if (/^https?:\/\//i.test(source)) {
    const url = URL.parse(source);
    if (!url || url.username || url.password) return undefined;
    const digest = createHash('sha256').update(url.href).digest('hex').slice(0, 16);
    const name = posix.basename(url.pathname).replace(/[^\w.-]/g, '_');
    return { type: 'gguf', url, entry: join('urls', `${digest}-${name}`) };
  }
  if (/\.gguf$|^[./\\]|^[a-z]:[/\\]/i.test(source)) return { type: 'file', path: resolve(source) };
  return isHubName(source) ? { type: 'safetensors', repository: source } : undefined;
}

/** The path of the source's GGUF file, downloaded or converted first if need be. */
export async function ggufPath(source: ModelSource, fetching: Fetching): Promise<string> {
  if (source.type === 'file') {
    await assertGguf(source.path, source.path);
    return source.path;
  }
  if (source.type === 'safetensors') {
    return cached(join('converted', `${source.repository}.q8_0.gguf`), fetching, async (scratch) => {
      const { convertRepository } = await import('../convert/convert-repository.ts');
      return convertRepository(source.repository, scratch, fetching);
    });
  }
  return cached(source.entry, fetching, async (scratch) => {
    const path = join(scratch, 'model.gguf');
    await downloadFile(source.url, path, posix.basename(source.url.pathname), fetching);
    await assertGguf(path, source.url.origin + source.url.pathname);
    return path;
  });
}

async function assertGguf(path: string, name: string): Promise<void> {
  const magic = Buffer.alloc(4);
  try {
    const file = await open(path);
    await file.read(magic).finally(() => file.close());
  } catch (cause) {
    throw new AceError('not-found', `There is no readable model file at ${name}.`, { cause });
  }
  if (magic.toString() !== 'GGUF') throw new AceError('unsupported-model', `${name} is not a GGUF file.`);
}
