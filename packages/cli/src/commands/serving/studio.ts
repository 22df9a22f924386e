import type { Command } from 'commander';
import type { Io } from '../../shared/io.ts';
import { addExamples } from '../../shared/options.ts';
import { printResult } from '../../shared/print.ts';
import { listenUntilStopped, portOption } from './listen-until-stopped.ts';
import { randomAdminKey } from './read-keys.ts';
import { addServingOptions, type ServingOptions, withLearning } from './with-learning.ts';

interface StudioOptions extends ServingOptions {
  port: number;
}

export function addStudioCommand(program: Command, io: Io): void {
  const command = program
    .command('studio')
    .description('read, review and correct the playbook in your browser')
    .addOption(portOption(4471));
  addExamples(
    addServingOptions(command, ['select', 'placement']),
    'ace studio --name support',
    'ace studio --name support --store postgres://app@localhost/app --scope acme',
  ).action((options: StudioOptions) => serveStudio(io, options));
}

async function serveStudio(io: Io, options: StudioOptions): Promise<void> {
  const [{ createHandler }, { studioAssets }] = await Promise.all([
    import('@ace/server'),
    import('@ace/server/studio'),
  ]);
  await withLearning(io, options, { create: false }, async (ace, { scope }) => {
    const admin = { ...randomAdminKey(scope), wholeStore: true };
    const api = createHandler({ ace, keys: [admin] });
    const handler = async (request: Request): Promise<Response> =>
      (new URL(request.url).pathname.startsWith('/v1/') ? undefined : await studioAssets(request)) ?? api(request);

    await listenUntilStopped(io, handler, { port: options.port }, (origin) => {
      // A fragment reaches no server, log or referrer.
      const url = `${origin}/#key=${admin.key}`;
      printResult(io, options, { url }, () => `Studio is at ${url}\nThe link holds an admin key, until Ctrl-C.`);
    });
  });
}
