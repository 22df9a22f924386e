import type { Command } from 'commander';
import { usageError } from '../../shared/errors.ts';
import type { Io } from '../../shared/io.ts';
import { addExamples } from '../../shared/options.ts';
import { note, oneLine } from '../../shared/print.ts';
import { addServingOptions, type ServingOptions, withLearning } from './with-learning.ts';

interface McpOptions extends ServingOptions {
  userId?: string | undefined;
  progress?: boolean | undefined;
  verifier?: string | undefined;
}

export function addMcpCommand(program: Command, io: Io): void {
  const command = program
    .command('mcp')
    .description("offer the playbook's tools to an agent, over MCP on stdio")
    .option('--user-id <id>', 'whose runs, lessons and votes these are')
    .option('--progress', 'also offer the tools that keep a progress record')
    .option('--verifier <name>', "with --progress: offer this verifier's tools in place of the worker's");
  addServingOptions(command, ['json']);
  addExamples(command, 'ace mcp --store /home/me/shop/ace.db --name coder --scope shop --progress').action(
    (options: McpOptions) => serveMcp(io, options),
  );
}

async function serveMcp(io: Io, options: McpOptions): Promise<void> {
  const { userId, verifier } = options;
  if (verifier !== undefined && !options.progress) throw usageError('--verifier needs --progress.');
  if (options.progress && options.learning === 'off')
    throw usageError('--progress writes, and --learning off forbids that.');
  const { createMcpServer, serveOverStdio } = await import('@ace/server/mcp');
  const [progress, hosting] = options.progress
    ? await Promise.all([import('@ace/progress'), import('@ace/progress/mcp')])
    : [];

  await withLearning(io, options, { create: true }, async (ace, { scope, isScopeNamed, store, aceOptions }) => {
    const tracker = progress?.createProgress({ name: ace.name, scope, store, redact: aceOptions.redact });
    const tools = (verifier === undefined ? tracker?.workerTools() : tracker?.verifierTools(verifier)) ?? [];
    const createServer = (): ReturnType<typeof createMcpServer> => {
      const server = createMcpServer({ ace, scope: isScopeNamed ? scope : undefined, userId });
      hosting?.registerMcpTools(server, tools);
      return server;
    };
    // A bad option should fail the command, not the client's first message.
    createServer();
    await serveOverStdio(createServer, {
      stdin: io.stdin,
      stdout: io.stdout,
      signal: io.interrupted(),
      onError: (error) => note(io, `warning: ${oneLine(error.message, 200)}`),
    });
  });
}
