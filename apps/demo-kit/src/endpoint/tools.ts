import { AceError, type JsonSchema } from '@ace/core';
import type { ChatMessage, ChatRequest, ToolFunction } from './chat-request.ts';

const maxAttempts = 3;
// Matches the start alone, so that a row which mentions an error is still a success.
const failurePattern = /^\W*(\w*error|\w*exception|failed|invalid)\b(?!"\s*:\s*(null|false))/i;

/**
 * The tools of which this reply must call one; none for a reply in text. A tiny model cannot decide that, so `auto`
 * follows a rule: call a tool, and call again while the result starts like an error, up to three times in a turn.
 */
export function toolsToCall({ tools, tool_choice: choice, messages }: ChatRequest): ToolFunction[] {
  const functions = (tools ?? []).map((tool) => tool.function);
  if (choice === 'none') return [];
  if (!choice || choice === 'auto') return needsTool(messages) ? functions : [];
  const allowed = functions.filter(({ name }) => choice === 'required' || name === choice.function.name);
  if (allowed.length === 0) throw new AceError('invalid-input', '`tool_choice` asks for a tool that `tools` lacks.');
  return allowed;
}

function needsTool(messages: ChatMessage[]): boolean {
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user') + 1);
  const results = turn.filter(({ role }) => role === 'tool');
  const latest = results.at(-1);
  return !latest || (failurePattern.test(latest.content) && results.length < maxAttempts);
}

const parametersOf = (tool: ToolFunction): JsonSchema =>
  tool.parameters ?? { type: 'object', additionalProperties: false };

export function describeTools(tools: ToolFunction[]): string {
  const lines = tools.map((tool) => {
    const parameters = JSON.stringify(parametersOf(tool).properties ?? {});
    return `- ${tool.name}: ${tool.description ?? ''} Arguments: ${parameters}`;
  });
  return ['Call one of these tools. Reply with its name and arguments as JSON.', ...lines].join('\n');
}

export function toolCallSchema(tools: ToolFunction[]): JsonSchema {
  return {
    anyOf: tools.map((tool, index) => ({
      type: 'object',
      properties: {
        name: { const: tool.name },
        arguments: nested(parametersOf(tool), `#/anyOf/${index}/properties/arguments`),
      },
      required: ['name', 'arguments'],
    })),
  };
}

/** References count from the root, so they must follow a schema that moves. */
function nested(schema: JsonSchema, location: string): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (key, value) =>
    key === '$ref' && typeof value === 'string' ? value.replace(/^#/, location) : value,
  );
}
