import type { McpServer } from '@modelcontextprotocol/server';
import type { ProgressTool } from '../types.ts';

export function registerMcpTools(server: McpServer, tools: ProgressTool[]): void {
  for (const { name, description, schema, execute } of tools) {
    server.registerTool(name, { description, inputSchema: schema }, async (input, { mcpReq }) => ({
      content: [{ type: 'text', text: await execute(input, { signal: mcpReq.signal }) }],
    }));
  }
}
