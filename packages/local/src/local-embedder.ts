import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { AceError, type Embedder } from '@ace/core';
import { assertKeys } from '@ace/core/adapter';
import type { FeatureExtractionPipeline } from '@huggingface/transformers';
import { type CacheOptions, cached, type Fetching, fetchingFor } from './files/cache.ts';
import { downloadFile, downloadText } from './files/download.ts';
import { hubUrl, isHubName } from './files/hub.ts';
import { importPeer } from './import-peer.ts';
import { lazyQueue } from './lazy-queue.ts';

export type LocalEmbedderOptions = CacheOptions;

export interface LocalEmbedder extends Embedder {
  /** Downloads and loads the model now, instead of on the first call. */
  load(): Promise<void>;
  /** Frees the model's memory. Unfinished and later calls reject with `closed`. */
  close(): Promise<void>;
}

const settingsFiles = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];
const weightsFile = 'onnx/model_quantized.onnx';

/**
 * Mean-pooled, normalised sentence embeddings, computed in this process. `source` is a hub name or a folder.
 *
 * @example
 * const [vector] = await localEmbedder().embed(['Refunds over $500 need a manager.']);
 */
export function localEmbedder(
  source: string = 'Xenova/all-MiniLM-L6-v2',
  options: LocalEmbedderOptions = {},
): LocalEmbedder {
  assertKeys(options, ['cacheDir', 'onProgress'], 'An option of localEmbedder');
  if (typeof source !== 'string' || source === '') {
    throw new AceError('invalid-input', "A local embedder's source must be a hub name or a folder.");
  }
  const location = isHubName(source) ? source : resolve(source);
  // The id is stored and sent in spans, so a folder's path is only hashed: two of one name may hold different models.
  const name = isHubName(source) ? source : `${basename(location)}-${hash('sha256', location).slice(0, 12)}`;
  const queue = lazyQueue((signal) => openExtractor(location, fetchingFor(options, signal)));
  return {
    id: `local:${name}:q8:mean`,
    provider: 'local',
    async embed(texts, { signal: callerSignal } = {}) {
      if (texts.length === 0) return [];
      return queue.run(async (extract, signal) => {
        const vectors: Float32Array[] = [];
        // One at a time: q8 scales activations over a whole batch, so a vector would depend on its batch mates.
        for (const text of texts) {
          signal.throwIfAborted();
          const { data } = await extract(text, { pooling: 'mean', normalize: true });
          vectors.push(data as Float32Array);
        }
        return vectors;
      }, callerSignal);
    },
    load: () => queue.run(async () => {}),
    close: queue.close,
  };
}

async function openExtractor(location: string, fetching: Fetching): Promise<FeatureExtractionPipeline> {
  const { pipeline } = await importPeer('@huggingface/transformers', () => import('@huggingface/transformers'));

  // Given an absolute path, the library uses neither the network nor its own cache.
  async function open(folder: string): Promise<FeatureExtractionPipeline> {
    const missing = [...settingsFiles, weightsFile].find((file) => !existsSync(join(folder, file)));
    if (missing) throw new AceError('not-found', `The embedding model in ${folder} has no ${missing}.`);
    try {
      // More threads would spin against a language model on the same cores.
      return await pipeline('feature-extraction', folder, { dtype: 'q8', session_options: { intraOpNumThreads: 1 } });
    } catch (cause) {
      throw new AceError('unsupported-model', `Could not load ${location} (${String(cause)}).`, { cause });
    }
  }

  if (!isHubName(location)) return open(location);
  const folder = await cached(join('embedders', location), fetching, async (scratch) => {
    const download = join(scratch, 'model');
    await downloadEmbedder(location, download, fetching);
    // What does not load must not enter the cache.
    await (await open(download)).dispose();
    return download;
  });
  return open(folder);
}

async function downloadEmbedder(repository: string, folder: string, fetching: Fetching): Promise<void> {
  await mkdir(folder);
  for (const file of settingsFiles) {
    const text = await downloadText(hubUrl(repository, file), fetching);
    if (text === undefined) throw new AceError('download-failed', `${repository} has no ${file}. Check the name.`);
    await writeFile(join(folder, file), text, { flush: true });
  }
  await mkdir(join(folder, 'onnx'));
  await downloadFile(hubUrl(repository, weightsFile), join(folder, weightsFile), repository, fetching);
}
