import { type Command, InvalidArgumentError, Option } from 'commander';
import { usageError } from '../../shared/errors.ts';
import { counted } from '../../shared/figures.ts';
import type { Io } from '../../shared/io.ts';
import { addExamples, wholeNumber } from '../../shared/options.ts';
import { oneLine, printResult } from '../../shared/print.ts';
import { listenUntilStopped, portOption } from './listen-until-stopped.ts';
import { keysInEnvironment, keysInFile, keyVariables, randomAdminKey } from './read-keys.ts';
import { addServingOptions, type ServingOptions, withLearning } from './with-learning.ts';

interface ServeOptions extends ServingOptions {
  host: string;
  port: number;
  allowedHost?: string[] | undefined;
  keysFile?: string | undefined;
  maxBodyBytes?: number | undefined;
}

const variables = Object.values(keyVariables).join(', ');
const loopback = /^(localhost|::1|127(\.\d{1,3}){3})$/i;

function addHostName(value: string, earlier: string[] = []): string[] {
  if (/^[\w.-]+$/.test(value)) return [...earlier, value];
  throw new InvalidArgumentError('Write the name alone, as ace.example.com.');
}

export function addServeCommand(program: Command, io: Io): void {
  const command = program
    .command('serve')
    .description('serve the HTTP API, for agents in any language')
    .option('--host <address>', 'any but loopback needs a key', '127.0.0.1')
    .addOption(portOption(4470))
    .option('--allowed-host <name>', 'a name that clients call it by; may be repeated', addHostName)
    .addOption(new Option('--keys-file <file>', 'a JSON array of { key, role, scope }').env('ACE_KEYS_FILE'))
    .option('--max-body-bytes <bytes>', 'the largest request (default: 1048576)', wholeNumber(1))
    .addHelpText('after', `\nKeys also come from ${variables}, which cover --scope.`);
  addExamples(
    addServingOptions(command),
    'ace serve --name support --model openai:gpt-5-mini',
    'ace serve --host 0.0.0.0 --allowed-host ace.example.com --keys-file keys.json',
  ).action((options: ServeOptions) => serve(io, options));
}

async function serve(io: Io, options: ServeOptions): Promise<void> {
  const { host, port, allowedHost, keysFile, maxBodyBytes } = options;
  const { createHandler } = await import('@ace/server');
  const unscoped = keysInEnvironment();
  const listed = keysFile === undefined ? [] : await keysInFile(keysFile, io);
  const hasKeys = unscoped.length + listed.length > 0;
  if (!hasKeys && !loopback.test(host)) {
    throw usageError(`Any address but loopback needs a key. Set one of ${variables}, or pass --keys-file.`);
  }

  await withLearning(io, options, { create: true }, async (ace, { scope }) => {
    const temporary = hasKeys ? undefined : randomAdminKey(scope);
    const keys = temporary ? [temporary] : [...listed, ...unscoped.map((key) => ({ ...key, scope }))];
    const handler = createHandler({ ace, keys, maxBodyBytes });
    const stray = listed.findIndex((key) => scope.some((part, index) => part !== key.scope[index]));
    if (stray >= 0) throw usageError(`Key ${stray + 1} of ${keysFile} reaches outside the scope ${scope.join('/')}.`);

    await listenUntilStopped(io, handler, { host, port, allowedHosts: allowedHost }, (url) =>
      printResult(io, options, { url, key: temporary?.key }, () =>
        temporary
          ? `Serving "${oneLine(ace.name)}" at ${url}/v1\nNo key is set, so this admin key holds until it stops: ${temporary.key}`
          : `Serving "${oneLine(ace.name)}" at ${url}/v1, with ${counted(keys.length, 'key')}`,
      ),
    );
  });
}
