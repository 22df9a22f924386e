import type { Command } from 'commander';
import type { Session } from '../../session/open-session.ts';
import { describeStore } from '../../session/open-store.ts';
import { withAce } from '../../session/with-ace.ts';
import { CliError, exitCodes } from '../../shared/errors.ts';
import { counted } from '../../shared/figures.ts';
import type { Io } from '../../shared/io.ts';
import { addModelOptions, type ModelOptions } from '../../shared/model-options.ts';
import { addCommonOptions, addExamples, type CommonOptions } from '../../shared/options.ts';
import { type Log, logEvents, openLog } from './worker-log.ts';

interface WorkerOptions extends CommonOptions, ModelOptions {
  once?: boolean | undefined;
}

const signals = ['SIGINT', 'SIGTERM'];

export function addWorkerCommand(program: Command, io: Io): void {
  const command = program
    .command('worker')
    .description("learn from an app's feedback, in all scopes, until stopped")
    .option('--once', 'learn what is waiting and exit, as from cron');
  addModelOptions(addCommonOptions(command, ['scope']), ['placement']);
  addExamples(
    command,
    'ace worker --name support --store postgres://app@localhost/app --model openai:gpt-5-mini',
    'ace worker --once',
  ).action((options: WorkerOptions) =>
    withAce(io, options, { roles: ['reflector', 'curator'] }, (session) => work(io, session, options)),
  );
}

async function work(io: Io, session: Session, { once, json }: WorkerOptions): Promise<void> {
  const { runWorker } = await import('@ace/core');
  // A wrong address should fail the deployment, not fill the log.
  await session.playbook.get();
  await session.loadModels();

  // Not the session's own, which prints its errors in another form.
  const ace = session.createAce();
  const log = openLog(io, json ?? false);
  const signal = io.interrupted();
  let errorCount = 0;
  logEvents(ace, log);
  const stopListening = exitOnSecondSignal(signal, log);
  log('started', { name: ace.name, store: session.storeLocation && describeStore(session.storeLocation) });
  try {
    await runWorker({
      ace,
      signal,
      once,
      onReport({ learned, skipped, failed, errors }) {
        errorCount += errors.length;
        log('pass', { learned: learned.length, skipped: skipped.length, failed: failed.length });
      },
    });
  } finally {
    await ace.close();
    stopListening();
  }
  log('stopped');
  if (once && errorCount > 0) {
    throw new CliError(`Learning met ${counted(errorCount, 'error')}. The runs are kept.`, exitCodes.errors);
  }
}

function exitOnSecondSignal(first: AbortSignal, log: Log): () => void {
  const exit = (): never => process.exit(exitCodes.interrupted);
  const onFirst = (): void => {
    for (const name of signals) process.once(name, exit);
    log('stopping', { message: 'Finishing the runs in hand. Another signal exits at once.' });
  };
  first.addEventListener('abort', onFirst);
  return () => {
    first.removeEventListener('abort', onFirst);
    for (const name of signals) process.off(name, exit);
  };
}
