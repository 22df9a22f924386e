export { isPlaybookText } from '../playbook/render.ts';
export { scopeOfCall } from './call-scope.ts';
export { hasRoomForCacheMark, thinkingAlias } from './claude.ts';
export { parseLoosely } from './http/body-reader.ts';
export { type AceCallOptions, aceOptions, type HttpCallContext } from './http/call-options.ts';
export { interceptCall } from './http/intercept-call.ts';
export type {
  ContentPart,
  HttpProtocol,
  ProtocolReply,
  ReplyAssembler,
  ToolCall,
  ToolResult,
  TranscriptEntry,
} from './http/protocol.ts';
export { findRunId } from './http/run-ids.ts';
export { claimPrompt, isClaimed, placeBlock, thinkingAliasesIn } from './place-block.ts';
export { isRefusedRequest, providerFailure } from './provider-failure.ts';
export { withSchemaFallback } from './schema-fallback.ts';
