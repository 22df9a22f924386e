export { createMcpServer, type McpOptions } from './create-mcp-server.ts';
export { type StdioOptions, serveOverStdio } from './serve-over-stdio.ts';
