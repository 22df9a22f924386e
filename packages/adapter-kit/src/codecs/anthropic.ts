import type { ContentPart, ToolCall, ToolResult, TranscriptEntry } from '@ace/core';

/** A content block. There are dozens of kinds, stable and beta, which share their field names. */
export interface Block {
  type: string;
  text?: string;
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  content?: unknown;
  is_error?: boolean;
  signature?: string;
  data?: string;
  source?: { media_type?: string; content?: unknown };
  cache_control?: { type?: string; ttl?: unknown } | null;
}

export type Content = string | Block[] | null | undefined;

export interface MessagesBody {
  model?: string;
  system?: Content;
  messages: { role: string; content?: Content }[];
  tools?: (Pick<Block, 'cache_control' | 'name'> & { type?: string; description?: string; input_schema?: unknown })[];
  output_config?: { format?: { schema?: unknown } | null } | null;
  /** The beta's name for that. */
  output_format?: { schema?: unknown } | null;
  cache_control?: Block['cache_control'];
  thread?: { previous_message_id?: string } | null;
  stream?: unknown;
}

/** The API refuses an empty text block. */
export function blocksOf(content: Content): Block[] {
  if (Array.isArray(content)) return content;
  return content ? [{ type: 'text', text: content }] : [];
}

const partOf = ({ type, text, source }: Block): ContentPart => text ?? { file: source?.media_type ?? type };

export const textsOf = (blocks: Block[]): string[] =>
  blocks.flatMap(({ type, text }) => (type === 'text' && text) || []);

export function callsOf(blocks: Block[]): ToolCall[] {
  return blocks.flatMap(({ type, id = '', name = '', input }) =>
    type.endsWith('tool_use') ? { id, name, input } : [],
  );
}

export function resultsOf(blocks: Block[]): ToolResult[] {
  return blocks.flatMap(({ tool_use_id: callId, content, is_error: isError }) =>
    callId === undefined ? [] : { callId, output: outputText(content), isError: isError || hostedVerdictOn(content) },
  );
}

export function signaturesOf(blocks: Block[]): string[] {
  return blocks.flatMap(({ type, signature, data }) => (type.endsWith('thinking') && (signature || data)) || []);
}

/** An outage of a tool that Anthropic runs is not the agent's error. */
function hostedVerdictOn(content: unknown): boolean | undefined {
  const { error_code: code } = Object(content);
  return code === undefined ? undefined : code !== 'unavailable' && code !== 'too_many_requests';
}

function outputText(content: unknown): string {
  if (typeof content === 'string') return content;
  if (Array.isArray(content)) return content.map(outputText).join('\n');
  const { type, text, source } = Object(content);
  if (typeof text === 'string') return text;
  if (source?.type) return `[file: ${source.media_type ?? type}]`;
  return JSON.stringify(content ?? undefined, (key, value) => (key.startsWith('encrypted_') ? undefined : value)) ?? '';
}

export function entriesOf({ role, content }: MessagesBody['messages'][number], index: number): TranscriptEntry[] {
  const blocks = blocksOf(content);
  if (role === 'system') return [{ role, parts: textsOf(blocks) }];
  if (role === 'assistant') {
    return [{ role, parts: textsOf(blocks), calls: callsOf(blocks), signatures: signaturesOf(blocks) }];
  }
  // Tool results travel in a user message, but only the rest of it is the user's.
  const results = resultsOf(blocks).map((result): TranscriptEntry => ({ role: 'tool', ...result }));
  const parts = blocks.filter(({ type }) => type !== 'tool_result').map(partOf);
  return parts.length === 0 ? results : [...results, { role: 'user', parts, index }];
}
