import type { ListedFeedback, RunDetails } from '@ace/core';
import { type Command, Option } from 'commander';
import type { Session } from '../../session/open-session.ts';
import { withAce } from '../../session/with-ace.ts';
import { CliError, usageError } from '../../shared/errors.ts';
import type { Io } from '../../shared/io.ts';
import { type CommonOptions, numberFrom, wholeNumber } from '../../shared/options.ts';
import { oneLine, printResult, scopeText } from '../../shared/print.ts';
import { timeOf } from '../playbook/describe.ts';
import { oversightCommand, within } from './oversight-command.ts';

interface FeedbackOptions extends CommonOptions {
  score?: number | undefined;
  comment?: string | undefined;
  expected?: string | undefined;
  source: string;
  withdraw?: boolean | undefined;
  outcome?: ListedFeedback['outcome'] | undefined;
  limit: number;
}

const outcomes: ListedFeedback['outcome'][] = ['pending', 'learned', 'waiting', 'refused', 'withdrawn', 'unmatched'];
const fields = ['score', 'comment', 'expected'] as const;

function describeFeedback(feedback: ListedFeedback): string {
  const { runId, scope, source, trusted, userId, score, comment, expected, outcome, reason, createdAt } = feedback;
  const facts = [`scope ${scopeText(scope)}`, timeOf(createdAt), `from ${source}`, userId, trusted && 'trusted'];
  return [
    `${oneLine(runId)}  (${oneLine(facts.filter(Boolean).join(', '))})`,
    `  Outcome: ${outcome}, as ${oneLine(reason, 300)}`,
    ...feedback.lessons.map(
      ({ kind, id, state }) => `  ${kind === 'lesson' ? 'Lesson' : 'Proposal'}: ${id} (${state})`,
    ),
    ...(score === undefined ? [] : [`  Score: ${score}`]),
    ...(comment ? [`  Comment: ${oneLine(comment, 300)}`] : []),
    ...(expected ? [`  Expected: ${oneLine(expected, 300)}`] : []),
  ].join('\n');
}

async function list(io: Io, { ace, scope }: Session, options: FeedbackOptions): Promise<void> {
  const { outcome, limit } = options;
  const found = await ace.listFeedback({ scope, includeBelow: true, outcome, limit: limit + 1 });
  const [feedback, hasMore] = [found.slice(0, limit), found.length > limit];
  const subject = `${outcome ? `${outcome} ` : ''}feedback for ${within(ace.name, scope)}`;
  printResult(io, options, { feedback, hasMore }, () =>
    [
      feedback.length > 0 ? `The ${subject}:` : `There is no ${subject}.`,
      ...feedback.map(describeFeedback),
      ...(hasMore ? ['… and more (raise --limit)'] : []),
    ].join('\n\n'),
  );
}

/** A typing mistake in the id would otherwise be kept as feedback that never matches. */
async function readRun({ ace, scope }: Session, runId: string): Promise<RunDetails> {
  const run = await ace.runs.get(runId, { scope });
  if (run) return run;
  throw new CliError(
    `"${oneLine(ace.name)}" has no run ${oneLine(runId, 80)} in the scope ${scopeText(scope)}. A scoped run needs its --scope.`,
  );
}

async function withdraw({ ace, scope }: Session, run: RunDetails, source: string): Promise<void> {
  const { feedbackAs } = await import('@ace/core/inspect');
  const standing = run.feedback.filter((each) => each.source === source && !each.isFromParent);
  if (standing.length === 0) throw new CliError(`This run has no feedback from the source "${oneLine(source)}".`);
  for (const { trusted, userId } of standing) {
    await (userId === undefined ? ace : feedbackAs(ace, userId)).withdrawFeedback(run.id, { scope, source, trusted });
  }
}

async function onRun(io: Io, session: Session, runId: string, options: FeedbackOptions): Promise<void> {
  const { ace, scope } = session;
  const { score, comment, expected, source } = options;
  const before = await readRun(session, runId);
  if (options.withdraw) await withdraw(session, before, source);
  if (fields.some((field) => options[field] !== undefined)) {
    await ace.feedback(runId, { score, comment, expected, source, scope, trusted: true });
  }
  const { id, feedback: standing, withdrawnFeedback = [] } = await readRun(session, runId);
  const feedback = [...standing, ...withdrawnFeedback].map((each) => ({ ...each, runId: id, scope }));
  printResult(
    io,
    options,
    { feedback },
    () => feedback.map(describeFeedback).join('\n\n') || 'This run has no feedback.',
  );
}

export function addFeedbackCommand(program: Command, io: Io): void {
  const command = oversightCommand(
    program,
    'feedback',
    'list feedback with its outcomes, give your own, or withdraw some',
    'ace feedback --name support --outcome unmatched',
    'ace feedback 0b0e6c1e --comment "Refunds over 500 euros need a manager."',
    'ace feedback 0b0e6c1e --withdraw --source user',
  );
  const writing = [...fields, 'source', 'withdraw'];
  command
    .argument('[run-id]', 'a run; a scoped one needs its --scope')
    .option('--score <n>', 'from 0 to 1, higher is better', numberFrom(0, 1))
    .option('--comment <text>', 'what the agent should know')
    .option('--expected <text>', 'the answer that would have been right')
    .option('--source <name>', 'the source to give it under, or to withdraw', 'cli')
    .addOption(new Option('--withdraw', "take back the source's feedback, and what it taught").conflicts([...fields]))
    .addOption(new Option('--outcome <outcome>', 'list only this outcome').choices(outcomes))
    .option('--limit <n>', 'the most to list', wholeNumber(1), 20)
    .action((runId: string | undefined, options: FeedbackOptions) => {
      const misplaced = (runId === undefined ? writing : ['outcome', 'limit']).find(
        (name) => command.getOptionValueSource(name) === 'cli',
      );
      if (misplaced) throw usageError(`--${misplaced} ${runId === undefined ? 'needs a' : 'takes no'} run id.`);
      return withAce(io, options, {}, (session) =>
        runId === undefined ? list(io, session, options) : onRun(io, session, runId, options),
      );
    });
}
