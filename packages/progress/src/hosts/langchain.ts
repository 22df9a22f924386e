import { AceError } from '@ace/core';
import { ToolMessage } from '@langchain/core/messages';
import { type StructuredToolInterface, type ToolRunnableConfig, tool } from '@langchain/core/tools';
import type { ProgressTool } from '../types.ts';

export function langchainTools(tools: ProgressTool[]): StructuredToolInterface[] {
  return tools.map(({ name, description, schema, execute }) =>
    tool(
      (input: unknown, { signal, toolCall }: ToolRunnableConfig) =>
        execute(input, { signal }).catch((error: unknown) => {
          // Under any `wrapToolCall` middleware, a thrown error would end the agent's run instead of reaching the model.
          if (!AceError.is(error) || !toolCall?.id) throw error;
          return new ToolMessage({ name, tool_call_id: toolCall.id, status: 'error', content: error.message });
        }),
      { name, description, schema },
    ),
  );
}
