export type { LoadProgress } from './files/progress.ts';
export { type LocalEmbedder, type LocalEmbedderOptions, localEmbedder } from './local-embedder.ts';
export { type LocalModel, type LocalModelOptions, type LocalModelRequest, localModel } from './local-model.ts';
