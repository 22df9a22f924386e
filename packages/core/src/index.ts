export { AceError, type AceErrorCode } from './errors.ts';
export type { Embedder, JsonSchema, Model, ModelReply, ModelRequest, Usage } from './model.ts';
