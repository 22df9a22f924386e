import { type Tool, tool } from 'ai';
import type { ProgressTool } from '../types.ts';

export function aiSdkTools(tools: ProgressTool[]): Record<string, Tool<Record<string, unknown>, string>> {
  return Object.fromEntries(
    tools.map(({ name, description, schema, execute }) => [
      name,
      tool({
        description,
        inputSchema: schema,
        execute: (input, call) => execute(input, { signal: call.abortSignal }),
      }),
    ]),
  );
}
