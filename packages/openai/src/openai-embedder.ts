import { AceError, type Embedder } from '@ace/core';
import { assertKeys } from '@ace/core/adapter';
import { type ConnectionOptions, clientFor, failureOf } from './connection.ts';

export interface OpenAIEmbedderOptions extends ConnectionOptions {
  /** Shortens the vectors, on models that can. */
  dimensions?: number | undefined;
  /** Texts in one request. Defaults to OpenAI's limit of 2,048; other servers may take fewer. */
  batchSize?: number | undefined;
}

// The API's limits are in tokens. A token is at least a byte, so counting bytes needs no tokenizer.
const maxTextBytes = 8191;
const maxBatchBytes = 300_000;

/**
 * Embeddings from OpenAI or a compatible server. A text counts up to its first 8,191 bytes.
 *
 * @example
 * const embedder = openaiEmbedder({ model: 'text-embedding-3-small' });
 */
export function openaiEmbedder(options: OpenAIEmbedderOptions): Embedder {
  assertKeys(
    options,
    ['model', 'client', 'baseURL', 'apiKey', 'dimensions', 'batchSize'],
    'An option of openaiEmbedder',
  );
  const client = clientFor(options);
  const { model, dimensions, batchSize = 2048 } = options;
  for (const [name, value] of Object.entries({ dimensions, batchSize })) {
    if (value === undefined || (Number.isInteger(value) && value > 0)) continue;
    throw new AceError('invalid-input', `\`${name}\` must be a whole number above zero.`);
  }

  async function embedBatch(input: string[], signal: AbortSignal | undefined): Promise<Float32Array[]> {
    const { data } = await client.embeddings.create({ model, input, ...(dimensions && { dimensions }) }, { signal });
    if (data?.length !== input.length || data.some((item) => !item.embedding?.length)) {
      throw new Error('The reply does not hold one vector for each text.');
    }
    return data.toSorted((a, b) => a.index - b.index).map((item) => Float32Array.from(item.embedding));
  }

  const { host, pathname } = new URL(client.baseURL);
  return {
    id: `openai:${host}${pathname.replace(/\/$/, '')}:${model}${dimensions ? `:${dimensions}` : ''}`,
    provider: 'openai',
    async embed(texts, { signal } = {}) {
      const vectors: Float32Array[][] = [];
      try {
        for (const batch of batches(texts, batchSize)) vectors.push(await embedBatch(batch, signal));
      } catch (error) {
        signal?.throwIfAborted();
        throw failureOf(error, 'embedder-failed', client, texts);
      }
      return vectors.flat();
    },
  };
}

function* batches(texts: string[], batchSize: number): Generator<string[]> {
  const encoder = new TextEncoder();
  const buffer = new Uint8Array(maxTextBytes);
  let batch: string[] = [];
  let bytes = 0;
  for (const original of texts) {
    // The API refuses an empty string.
    const text = original.toWellFormed() || ' ';
    const { read, written } = encoder.encodeInto(text, buffer);
    if (batch.length === batchSize || bytes + written > maxBatchBytes) {
      yield batch;
      batch = [];
      bytes = 0;
    }
    batch.push(text.slice(0, read));
    bytes += written;
  }
  if (batch.length > 0) yield batch;
}
