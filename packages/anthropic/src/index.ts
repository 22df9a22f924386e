export { type AnthropicModelOptions, anthropicModel } from './anthropic-model.ts';
