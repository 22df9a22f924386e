import { readTraces, type TraceOptions, type Traces } from '#traces';
import { describeOtherNames } from '../commands/playbook/elsewhere.ts';
import type { Needs, Session } from '../session/open-session.ts';
import { withAce } from '../session/with-ace.ts';
import { CliError, exitCodes } from '../shared/errors.ts';
import { counted, whole } from '../shared/figures.ts';
import type { Io } from '../shared/io.ts';
import type { ModelOptions } from '../shared/model-options.ts';
import type { CommonOptions } from '../shared/options.ts';
import { note, oneLine, print, printJson, printResult } from '../shared/print.ts';
import { describeImport, describeSummary } from './describe-learning.ts';
import { type Imported, importTraces } from './import-traces.ts';
import { withFiles } from './with-files.ts';

export interface LearnOptions extends CommonOptions, ModelOptions, Omit<TraceOptions, 'scope' | 'scores'> {
  score?: TraceOptions['scores'];
  dryRun?: boolean | undefined;
}

const progressMs = 5000;

async function read(io: Io, paths: string[], options: LearnOptions, session: Session): Promise<Traces> {
  const { messages, input, output, expected, comment, userField, scopeField, dateField, idField, ignore } = options;
  const traces = await readTraces(paths, {
    ...{ messages, input, output, expected, comment, userField, scopeField, dateField, idField, ignore },
    trusted: options.trusted,
    scores: options.score,
    signal: io.interrupted(),
    scope: session.isScopeNamed ? session.scope : undefined,
  });
  const { summary, problems } = traces;
  if (!options.json && summary.conversations > 0) print(io, `${describeSummary(summary)}\n`);
  if (problems.length === 0) return traces;
  if (options.json) printJson(io, { summary, problems });
  throw new CliError(['Nothing was learned or stored.', ...problems.map((problem) => oneLine(problem))].join('\n  '));
}

async function learn(io: Io, traces: Traces, { dryRun }: LearnOptions, session: Session): Promise<Imported> {
  const total = traces.summary.conversations;
  if (!dryRun) await session.loadModels();
  const { name } = session.ace;
  note(io, `${dryRun ? 'Would import' : 'Importing'} ${counted(total, 'conversation')} into "${name}".`);
  if (name === 'default') for (const line of await describeOtherNames(session.ace)) note(io, line);
  // Its own, so that an error that many runs meet is told once.
  const ace = session.createAce({ scheduler: undefined });
  const warned = new Set<string>();
  ace.on('error', ({ message }) => {
    if (!warned.has(message)) note(io, `warning: ${message}`);
    warned.add(message);
  });
  let toldAt = Date.now();
  try {
    return await importTraces(ace, traces, {
      dryRun,
      signal: io.interrupted(),
      onProgress(progress) {
        if (Date.now() - toldAt < progressMs) return;
        toldAt = Date.now();
        note(
          io,
          `${progress.stage === 'reading' ? 'Read' : 'Learned from'} ${whole(progress.done)} of ${whole(progress.total ?? total)}.`,
        );
      },
    });
  } finally {
    await ace.close();
  }
}

export async function runLearning(io: Io, files: string[], options: LearnOptions): Promise<void> {
  const needs: Needs = options.dryRun ? { create: 'in memory' } : { create: true, roles: ['reflector', 'curator'] };
  const result = await withAce(io, options, needs, (session) =>
    withFiles(io, files, async (paths) => {
      const traces = await read(io, paths, options, session);
      return { summary: traces.summary, ...(await learn(io, traces, options, session)) };
    }),
  ).catch((error: unknown) => {
    if (!io.interrupted().aborted) throw error;
    throw new CliError('Interrupted. Run the same command again to go on.', exitCodes.interrupted);
  });

  const errors = result.errors.map(({ code, message }) => ({ code, message }));
  printResult(io, options, { ...result, errors }, () => describeImport(result, !!options.dryRun));
  if (result.runs.failed > 0) {
    const message = `Not learned yet: ${counted(result.runs.failed, 'conversation')}. Run the same command again to go on.`;
    throw new CliError(message, exitCodes.errors);
  }
}
