export { type AceCall, aceCall } from './ace-call.ts';
export { type AceMiddleware, aceMiddleware } from './ace-middleware.ts';
export { aiSdkEmbedder } from './ai-sdk-embedder.ts';
export { type AiSdkModelOptions, aiSdkModel } from './ai-sdk-model.ts';
export type { AceCallContext, AceCallOptions } from './identity.ts';
export { runIdOf } from './run-id-of.ts';
