import type { Embedder } from '@ace/core';
import { type EmbeddingModel, embedMany } from 'ai';
import type { ModelName } from './protocol.ts';
import { providerError } from './provider-error.ts';

interface SdkEmbeddingModel extends ModelName {
  doEmbed(params: never): PromiseLike<{ embeddings: number[][] }>;
}

// Gemini takes no more, and its provider for AI SDK 5 does not know that.
const batchSize = 100;

/**
 * An AI SDK embedding model, or a model id for the default provider, as ACE's embedder.
 *
 * @example
 * createAce({ name: 'support', store, model, embedder: aiSdkEmbedder(openai.embedding('text-embedding-3-small')) });
 */
export function aiSdkEmbedder(model: SdkEmbeddingModel | string): Embedder {
  return {
    id: typeof model === 'string' ? model : `${model.provider}/${model.modelId}`,
    provider: /^[^./:]+/.exec(typeof model === 'string' ? model : model.provider)?.[0],
    async embed(texts, { signal } = {}) {
      const vectors: Float32Array[] = [];
      for (let start = 0; start < texts.length; start += batchSize) {
        const { embeddings } = await embedMany({
          model: model as EmbeddingModel,
          // Providers refuse the whole batch over one empty string.
          values: texts.slice(start, start + batchSize).map((text) => (text.trim() === '' ? '(empty)' : text)),
          maxParallelCalls: 4,
          ...(signal && { abortSignal: signal }),
        }).catch((error: unknown) => {
          throw providerError(error, 'embedder-failed', texts);
        });
        vectors.push(...embeddings.map((embedding) => Float32Array.from(embedding)));
      }
      return vectors;
    },
  };
}
