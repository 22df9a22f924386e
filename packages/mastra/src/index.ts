export { AceMemory, type AceMemoryConfig, withAce } from './ace-memory.ts';
export { type AceProcessor, aceProcessor } from './ace-processor.ts';
export { type AceScorerOptions, aceScorer } from './ace-scorer.ts';
export type { AceCallContext } from './identity.ts';
export { type MastraModelOptions, mastraModel } from './mastra-model.ts';
export { runIdOf } from './run-id-of.ts';
