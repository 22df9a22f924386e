import { AceError, type EvaluateOptions, type Example } from '@ace/core';
import { type ChosenMetric, chooseMetric, metricName } from '../metrics/choose-metric.ts';
import { type Report, type RunInfo, reportToText } from '../report/index.ts';
import type { Needs, Session } from '../session/open-session.ts';
import { withAce } from '../session/with-ace.ts';
import { CliError, exitCodes, messageOf } from '../shared/errors.ts';
import { counted } from '../shared/figures.ts';
import type { Io } from '../shared/io.ts';
import { note, oneLine, printResult } from '../shared/print.ts';
import { describeModels, describeStoreOf, inForce, type Settings, settingsToText } from './describe-settings.ts';
import { journalFolder, openJournal } from './file-journal.ts';
import { choicesFrom } from './load-rows.ts';
import { progressLine } from './progress-line.ts';
import { checkReportFiles, writeReportFiles } from './report-files.ts';
import type { TaskOptions } from './task-options.ts';

export interface Outcome {
  report(info: RunInfo): Report;
  replayedCalls: number;
  /** Why the run is unfinished, if it is. */
  stop?: AceError | undefined;
}

export interface Plan {
  examples: readonly Example[];
  settings: Settings;
  warnings: string[];
  /** Whatever else changes the results. */
  identity: unknown;
  run(task: EvaluateOptions<Example, unknown>): Promise<Outcome>;
}

export interface Job {
  title: string;
  needs: Needs;
  /** The files that it reads, besides `--data`. */
  inputs: (string | undefined)[];
  plan(session: Session, metric: ChosenMetric): Promise<Plan>;
}

/** These may differ between a run and its resumption. */
const incidental = [
  'maxModelCalls',
  'maxModelTokens',
  'requestsPerMinute',
  'concurrency',
  'report',
  'json',
  'fresh',
  'minScore',
];

const notOutages = ['invalid-input', 'store-failed', 'incompatible-store'];

/** Core keeps a cause out of its messages, which may be logged. A terminal has no other way to show it. */
function explain(error: unknown): string {
  const { cause } = Object(error);
  if (cause === undefined) return messageOf(error);
  return messageOf(error).replace(/It threw an error.* gets it whole\./, () => `(${oneLine(messageOf(cause), 500)})`);
}

function stopError(error: unknown, isInterrupted: boolean, canResume: boolean): CliError {
  const resume = (how: string): string => (canResume ? ` Run the same command ${how} to resume.` : '');
  if (isInterrupted) return new CliError(`Interrupted.${resume('again')}`, exitCodes.interrupted);
  if (AceError.is(error, 'budget-spent')) {
    return new CliError(`The budget ran out before the end.${resume('with a higher budget')}`, exitCodes.budget);
  }
  const message = explain(error)
    .replaceAll('maxModelCalls', '--max-model-calls')
    .replaceAll('maxModelTokens', '--max-model-tokens');
  if (!AceError.is(error) || notOutages.includes(error.code)) return new CliError(message);
  return new CliError(`Stopped by errors. ${message}${resume('again')}`, exitCodes.errors);
}

/** All that surrounds a call of `train` or `evaluate`: settings, the journal, progress, reports and exit codes. */
export async function runTask(terminal: Io, options: TaskOptions, job: Job): Promise<void> {
  const progress = progressLine(terminal.stderr);
  const io: Io = { ...terminal, stderr: progress.output };
  checkReportFiles(io, options.report ?? [], [options.data, ...job.inputs]);
  // A list earns partial credit, but is learned from unless all of it is right.
  const policy = { ...job.needs.policy, ...(metricName(options) === 'list' && { passScore: 1 }) };

  await withAce(io, options, { ...job.needs, policy }, async (session) => {
    const { ace, scope, config } = session;
    const metric = chooseMetric(options, config.task.metric, io);
    const plan = await job.plan(session, metric);
    const choices = choicesFrom(options, plan.examples) ?? config.task.choices;
    const instructions = options.instructions ?? config.task.instructions;
    const settings = inForce({
      store: describeStoreOf(session),
      ...plan.settings,
      metric: metric.label,
      instructions,
      choices: choices && `${choices.length}: ${choices.join(', ')}`,
      ...describeModels(options, session),
    });
    note(io, `${job.title} "${ace.name}"\n${settingsToText(settings)}`);
    for (const warning of plan.warnings) note(io, `warning: ${warning}`);

    const flags = Object.entries(options).filter(([name]) => !incidental.includes(name));
    const identity = [job.title, flags.sort(), config.file?.text, ace.name, settings.store, scope, plan.identity];
    await session.loadModels();
    const signal = io.interrupted();
    const journal = openJournal(io.cwd, identity, options.fresh ?? false);
    if (journal.isResumed) note(io, 'Resuming an unfinished run. Pass --fresh to start again.');
    else if (journal.others > 0) {
      note(
        io,
        `Not resumed: ${counted(journal.others, 'unfinished run')} in ${journalFolder} had other data or options.`,
      );
    }

    const startedAt = Date.now();
    try {
      const outcome = await plan.run({
        ace,
        scope,
        examples: plan.examples,
        generate: config.task.generate,
        metric: metric.metric,
        instructions,
        choices,
        maxModelCalls: options.maxModelCalls,
        maxModelTokens: options.maxModelTokens,
        journal,
        signal,
        onProgress: progress.update,
      });
      progress.clear();
      if (outcome.replayedCalls > 0) note(io, `${counted(outcome.replayedCalls, 'call')} came from the journal.`);
      const report = outcome.report({ name: ace.name, settings, seconds: (Date.now() - startedAt) / 1000 });
      printResult(io, options, report, () => reportToText(report));
      writeReportFiles(io, options.report ?? [], report);
      if (outcome.stop) throw outcome.stop;
    } catch (error) {
      progress.clear();
      throw stopError(error, signal.aborted, journal.close(false));
    }
    journal.close(true);
  });
}
