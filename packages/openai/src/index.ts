export { type AceCallOptions, aceOptions } from '@ace/core/adapter';
export { type OpenAIEmbedderOptions, openaiEmbedder } from './openai-embedder.ts';
export { type OpenAIModelOptions, openaiModel } from './openai-model.ts';
export { runIdOf } from './run-id-of.ts';
export { type AceCallContext, type WithAceOptions, withAce } from './with-ace.ts';
