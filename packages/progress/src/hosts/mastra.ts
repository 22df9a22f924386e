import type { ToolsInput } from '@mastra/core/agent';
import { createTool } from '@mastra/core/tools';
import type { ProgressTool } from '../types.ts';

export function mastraTools(tools: ProgressTool[]): ToolsInput {
  return Object.fromEntries(
    tools.map(({ name, description, schema, execute }) => [
      name,
      createTool({
        id: name,
        description,
        inputSchema: schema,
        execute: (input, context) => execute(input, { signal: context?.abortSignal }),
      }),
    ]),
  );
}
