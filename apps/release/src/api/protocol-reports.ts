import { createAce, memoryStore } from '@ace/core';
import { createProgress } from '@ace/progress';
import { registerMcpTools } from '@ace/progress/mcp';
import { createHandler } from '@ace/server';
import { createMcpServer } from '@ace/server/mcp';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';

/** A property of a schema may have one of these names too, but its value is then an object. */
const withoutProse = (key: string, value: unknown): unknown =>
  ['description', 'summary'].includes(key) && typeof value === 'string' ? undefined : value;

const toReport = (value: unknown): string => `${JSON.stringify(value, withoutProse, 2)}\n`;

export async function httpReport(): Promise<string> {
  const ace = createAce({ name: 'report', learning: 'external' });
  const handler = createHandler({ ace, anonymous: { role: 'admin', scope: [] } });
  const response = await handler(new Request('http://localhost/v1/openapi.json'));
  if (!response.ok) throw new Error(`The OpenAPI document was refused: ${await response.text()}`);
  return toReport(await response.json());
}

export async function mcpReport(): Promise<string> {
  const server = createMcpServer({ ace: createAce({ name: 'report', learning: 'external' }) });
  const verifiers = { tests: () => ({ passed: true }) };
  const progress = createProgress({ name: 'report', store: memoryStore(), verifiers });
  const offered = [...progress.workerTools({ newFeatureVerifier: 'tests' }), ...progress.verifierTools('person')];
  registerMcpTools(server, [...new Map(offered.map((tool) => [tool.name, tool])).values()]);

  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'report', version: '1' });
  await Promise.all([server.connect(far), client.connect(near)]);
  const { tools } = await client.listTools();
  await client.close();
  return toReport(tools.toSorted((a, b) => (a.name < b.name ? -1 : 1)));
}
