import { AceError, type Embedder } from '@ace/core';
import { assertKeys } from '@ace/core/adapter';
import type { EmbeddingsInterface } from '@langchain/core/embeddings';
import { raceWithSignal } from '@langchain/core/runnables';
import { providerError } from './provider-error.ts';

export interface LangchainEmbedderOptions {
  /** What vectors are stored under. By default it is the model's name and dimensions. */
  id?: string | undefined;
}

/**
 * LangChain embeddings as ACE's embedder.
 *
 * @example
 * createAce({ name: 'support', store, model, embedder: langchainEmbedder(new OpenAIEmbeddings()) });
 */
export function langchainEmbedder(embeddings: EmbeddingsInterface, options: LangchainEmbedderOptions = {}): Embedder {
  assertKeys(options, ['id'], 'An option of langchainEmbedder');
  return {
    id: options.id ?? idOf(embeddings),
    // Such as `OpenAIEmbeddings`.
    provider: /^(.+)Embeddings$/.exec(embeddings.constructor.name)?.[1]?.toLowerCase(),
    async embed(texts, { signal } = {}) {
      signal?.throwIfAborted();
      if (texts.length === 0) return [];
      // Providers refuse the whole batch over one empty string.
      const pending = embeddings.embedDocuments(texts.map((text) => (text.trim() === '' ? '(empty)' : text)));
      const vectors = await raceWithSignal(pending, signal).catch((error: unknown) => {
        throw providerError(error, 'embedder-failed', embeddings, texts);
      });
      return vectors.map((vector) => Float32Array.from(vector));
    },
  };
}

function idOf(embeddings: EmbeddingsInterface): string {
  const { model, modelName, dimensions } = Object(embeddings);
  const name: unknown = model ?? modelName;
  if (typeof name === 'string') return ['langchain', name, dimensions].filter(Boolean).join('/');
  throw new AceError(
    'invalid-input',
    "These embeddings name no model. Pass one: langchainEmbedder(embeddings, { id: 'my-model' }).",
  );
}
