export { type AceCallOptions, aceOptions } from '@ace/core/adapter';
export { type AnthropicModelOptions, anthropicModel } from './anthropic-model.ts';
export { runIdOf } from './run-id-of.ts';
export { type AceCallContext, withAce } from './with-ace.ts';
