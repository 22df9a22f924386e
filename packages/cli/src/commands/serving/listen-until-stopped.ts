import { once } from 'node:events';
import type { Handler } from '@ace/server';
import type { ListenOptions } from '@ace/server/node';
import { InvalidArgumentError, Option } from 'commander';
import { CliError, messageOf } from '../../shared/errors.ts';
import type { Io } from '../../shared/io.ts';
import { note } from '../../shared/print.ts';

const problems: Record<string, string> = {
  EADDRINUSE: 'it is in use. Choose another with --port, where 0 takes a free one',
  EACCES: 'permission is denied',
  EADDRNOTAVAIL: 'this machine does not have that address',
};

export function portOption(usual: number): Option {
  return new Option('--port <port>', '0 takes a free one').default(usual).argParser((value) => {
    if (/^\d{1,5}$/.test(value) && Number(value) <= 65_535) return Number(value);
    throw new InvalidArgumentError('It must be a whole number from 0 to 65535.');
  });
}

export async function listenUntilStopped(
  io: Io,
  handler: Handler,
  options: ListenOptions,
  onListening: (url: string) => void,
): Promise<void> {
  const { listen } = await import('@ace/server/node');
  const signal = io.interrupted();
  const listener = await listen(handler, options).catch((error) => {
    throw new CliError(`Cannot listen on port ${options.port}: ${problems[Object(error).code] ?? messageOf(error)}.`);
  });
  onListening(listener.url);
  if (!signal.aborted) await once(signal, 'abort');
  note(io, 'Stopping, once the requests and the learning in hand are done.');
  await listener.close();
}
