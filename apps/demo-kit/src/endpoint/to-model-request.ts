import type { JsonSchema, ModelRequest } from '@ace/core';
import type { ChatMessage, ChatRequest, ToolFunction } from './chat-request.ts';
import { describeTools, toolCallSchema } from './tools.ts';

interface Exchange {
  prompt: string;
  reply: string;
}

// A tiny model can repeat itself for minutes.
const defaultMaxOutputTokens = 512;

const paragraphs = (texts: (string | undefined)[]): string => texts.filter(Boolean).join('\n\n');
const isSystem = ({ role }: ChatMessage): boolean => role === 'system' || role === 'developer';

// Without an example, a tiny model often leaves arguments empty. Its domain is one that no demo has.
const exampleCall: Exchange = {
  prompt: 'Translate "good night" into French.',
  reply: '{"name": "translate", "arguments": {"text": "good night", "language": "French"}}',
};

export function toModelRequest(request: ChatRequest, tools: ToolFunction[]): ModelRequest {
  const system = paragraphs(request.messages.filter(isSystem).map((message) => message.content));
  const conversation = request.messages.filter((message) => !isSystem(message));
  const { examples, prompt } = toTurns(conversation);
  const shared = {
    role: 'app',
    maxOutputTokens: request.max_completion_tokens ?? request.max_tokens ?? defaultMaxOutputTokens,
  };
  if (tools.length > 0) {
    const toolSystem = paragraphs([system, describeTools(tools)]);
    return {
      ...shared,
      system: toolSystem,
      examples: [exampleCall, ...examples],
      prompt,
      schema: toolCallSchema(tools),
    };
  }

  const schema = schemaOf(request.response_format);
  // Unless it is asked again, a tiny model answers a tool result by repeating its call.
  const isAfterTool = conversation.at(-1)?.role === 'tool';
  const reminder = `Using this result, answer${schema ? '' : ' in plain words'}: ${latestQuestion(conversation)}`;
  return { ...shared, system, examples, prompt: isAfterTool ? paragraphs([prompt, reminder]) : prompt, schema };
}

function latestQuestion(messages: ChatMessage[]): string {
  const untilQuestion = messages.slice(0, messages.findLastIndex(({ role }) => role === 'user') + 1);
  const question = untilQuestion.slice(untilQuestion.findLastIndex(({ role }) => role !== 'user') + 1);
  return paragraphs(question.map((message) => message.content));
}

function schemaOf(format: ChatRequest['response_format']): JsonSchema | undefined {
  if (format?.type === 'json_schema') return format.json_schema.schema;
  return format?.type === 'json_object' ? { type: 'object' } : undefined;
}

/** Chat templates want strict alternation, so neighbours on one side are joined. A tool result is on the user's. */
function toTurns(messages: ChatMessage[]): { examples: Exchange[]; prompt: string } {
  const calls = messages.flatMap((message) => message.tool_calls ?? []);
  const examples: Exchange[] = [];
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
