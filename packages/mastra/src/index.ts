export { aceExporter } from './ace-exporter.ts';
export { AceMemory, withAce } from './ace-memory.ts';
export { type AceProcessor, aceProcessor } from './ace-processor.ts';
export { aceScorer } from './ace-scorer.ts';
export type { AceCallContext } from './identity.ts';
export { mastraModel } from './mastra-model.ts';
export { runIdOf } from './run-id-of.ts';
