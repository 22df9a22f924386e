import type { Ace, Scope } from '@ace/core';
import { assertKeys } from '@ace/core/adapter';
import { learningModeOf } from '@ace/core/inspect';
import { McpServer } from '@modelcontextprotocol/server';
import { Agent } from '../agent/agent.ts';
import { parse, toRefusal } from '../agent/failures.ts';
import { name } from '../api/playbook-schemas.ts';
import { News } from './news.ts';
import { readingTools, writingTools } from './tools.ts';

export interface McpOptions {
  ace: Ace;
  /** No tool takes a scope, so the model cannot leave this one. The default is the root. In a playbook with tenants, name it as `[]`. */
  scope?: Scope | undefined;
  /** Whose runs, lessons and votes these are. All agents without one count as the user `mcp:agent`. */
  userId?: string | undefined;
}

const reading =
  'The playbook holds lessons from earlier work. Call get_playbook at the start of each task, and follow it.';
const writing = 'Call report_run when you know how the task went, and propose_lesson when you have learned a rule.';

/** An MCP server with the playbook's tools, to which you may add your own. With `learning: 'off'` it only reads. */
export function createMcpServer(options: McpOptions): McpServer {
  assertKeys(options, ['ace', 'scope', 'userId'], 'An option of createMcpServer');
  const { ace, scope = [], userId } = options;
  parse(name.optional(), userId, 'The user id');
  const playbook = ace.playbook(scope);
  // An id for each session would let one agent confirm its own lesson by starting again.
  const countsAs = userId ?? 'mcp:agent';
  const agent = new Agent(ace, {
    scope,
    isScopeNamed: !!options.scope,
    countsAs,
    isTied: true,
    mayNameUsers: false,
    isAdmin: false,
  });
  const canWrite = learningModeOf(ace) !== 'off';
  const instructions = canWrite ? `${reading} ${writing}` : reading;
  const server = new McpServer({ name: 'ace', version: '1' }, { instructions });

  const news = new News(ace, scope, countsAs);
  const session = { runIds: new Map(), news, learnsHere: learningModeOf(ace) === 'background' };
  const tools = [
    ...readingTools(agent, session, playbook, canWrite),
    ...(canWrite ? writingTools(agent, session) : []),
  ];
  for (const { name, description, schema, isReadOnly = false, execute } of tools) {
    const annotations = { readOnlyHint: isReadOnly, destructiveHint: false, openWorldHint: false };
    server.registerTool(name, { description, inputSchema: schema, annotations }, async (input) => {
      // Ahead of the call, so that it is of earlier ones. If the store is down, the call itself says so.
      const told = await news.take().catch(() => []);
      const withNews = (text: string) => [{ type: 'text' as const, text: [text, ...told].join('\n\n') }];
      try {
        return { content: withNews(await execute(input)) };
      } catch (error) {
        return { content: withNews(toRefusal(ace, error).message), isError: true };
      }
    });
  }
  return server;
}
