import type { JsonSchema, ModelRequest } from '@ace/core';
import type { ChatMessage, ChatRequest, ToolFunction } from './chat-request.ts';
import { describeTools, toolCallSchema } from './tools.ts';

// A tiny model can repeat itself for minutes.
const defaultMaxOutputTokens = 512;

const paragraphs = (texts: (string | undefined)[]): string => texts.filter(Boolean).join('\n\n');
const isSystem = ({ role }: ChatMessage): boolean => role === 'system' || role === 'developer';

export function toModelRequest(request: ChatRequest, tools: ToolFunction[]): ModelRequest {
  const isToolCall = tools.length > 0;
  const instructions = request.messages.filter(isSystem).map((message) => message.content);
  return {
    role: 'app',
    system: paragraphs([...instructions, isToolCall ? describeTools(tools) : '']),
    ...toTurns(request.messages.filter((message) => !isSystem(message))),
    schema: isToolCall ? toolCallSchema(tools) : schemaOf(request.response_format),
    maxOutputTokens: request.max_completion_tokens ?? request.max_tokens ?? defaultMaxOutputTokens,
  };
}

function schemaOf(format: ChatRequest['response_format']): JsonSchema | undefined {
  if (format?.type === 'json_schema') return format.json_schema.schema;
  return format?.type === 'json_object' ? { type: 'object' } : undefined;
}

/** Chat templates want strict alternation, so neighbours on one side are joined. A tool result is on the user's. */
function toTurns(messages: ChatMessage[]): Pick<ModelRequest, 'examples' | 'prompt'> {
  const calls = messages.flatMap((message) => message.tool_calls ?? []);
  const examples: { prompt: string; reply: string }[] = [];
  let prompt = '';
  let reply = '';
  const endExchange = (): void => {
    if (reply === '') return;
    examples.push({ prompt, reply });
    prompt = '';
    reply = '';
  };

  for (const { role, content, tool_calls: toolCalls, tool_call_id: callId } of messages) {
    if (role === 'assistant') {
      const written = (toolCalls ?? []).map(
        (call) => `{"name": ${JSON.stringify(call.function.name)}, "arguments": ${call.function.arguments}}`,
      );
      reply = paragraphs([reply, content, ...written]);
      continue;
    }
    endExchange();
    const toolName = calls.find((call) => call.id === callId)?.function.name ?? 'the tool';
    prompt = paragraphs([prompt, role === 'tool' ? `Result of ${toolName}: ${content}` : content]);
  }
  endExchange();
  return { examples, prompt };
}
