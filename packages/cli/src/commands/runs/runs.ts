import { type Ace, AceError, type ListedRun, type ListRunsOptions } from '@ace/core';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Session } from '../../session/open-session.ts';
import { withAce } from '../../session/with-ace.ts';
import { describeFailures } from '../../shared/describe-failures.ts';
import { CliError, usageError } from '../../shared/errors.ts';
import { counted } from '../../shared/figures.ts';
import type { Io } from '../../shared/io.ts';
import { type CommonOptions, numberFrom, wholeNumber } from '../../shared/options.ts';
import { oneLine, printResult, scopeText } from '../../shared/print.ts';
import { oversightCommand, within } from '../oversight/oversight-command.ts';
import { describeOtherNames } from '../playbook/elsewhere.ts';
import { describeListedRun, describeRun, results } from './describe-run.ts';

interface RunsOptions
  extends CommonOptions,
    Pick<ListRunsOptions, 'minScore' | 'maxScore' | 'since' | 'until' | 'result'> {
  userId?: string | undefined;
  limit: number;
  show?: string | undefined;
  failures?: boolean | undefined;
}

const filters = ['minScore', 'maxScore', 'since', 'until', 'result', 'userId'] as const;

function time(value: string): string {
  if (/^\d{4}-\d\d-\d\d(T|$)/.test(value)) return value;
  throw new InvalidArgumentError('It must be a day such as 2026-03-31, or a time such as 2026-03-31T09:00:00Z.');
}

/** Each try indexes some more. */
async function search(io: Io, ace: Ace, options: ListRunsOptions): Promise<ListedRun[]> {
  for (let tries = 0; ; tries += 1) {
    try {
      return await ace.runs.list(options);
    } catch (error) {
      if (!AceError.is(error, 'still-indexing')) throw error;
      if (tries === 0) io.stderr.write('Indexing the runs, which may take a few minutes this once…\n');
    }
  }
}

async function list(io: Io, { ace, scope }: Session, words: string[], options: RunsOptions): Promise<void> {
  const { minScore, maxScore, since, until, result, userId, limit } = options;
  const filter = { query: words.join(' '), minScore, maxScore, since, until, result, userId };
  const found = await search(io, ace, { ...filter, scope, includeBelow: true, limit: limit + 1 });
  const [runs, hasMore] = [found.slice(0, limit), found.length > limit];
  const isFiltered = words.length > 0 || filters.some((name) => options[name] !== undefined);
  const count = counted(runs.length, isFiltered ? 'matching run' : 'run');
  printResult(io, options, { runs, hasMore }, () =>
    [
      `${hasMore ? 'The latest ' : ''}${count} of ${within(ace.name, scope)}.`,
      ...runs.map(describeListedRun),
      ...(hasMore ? ['… and earlier ones (raise --limit)'] : []),
      ...(runs.length > 0 ? ['`ace runs --show ID --scope SCOPE` shows one whole.'] : []),
    ].join('\n\n'),
  );
}

async function show(io: Io, { ace, scope }: Session, runId: string, options: RunsOptions): Promise<void> {
  const run = await ace.runs.get(runId, { scope });
  if (!run) {
    const place = `"${oneLine(ace.name)}" has no run ${oneLine(runId, 80)} in the scope ${scopeText(scope)}`;
    throw new CliError(`${place}. A scoped run needs its --scope.`);
  }
  printResult(io, options, { run }, () => describeRun(run));
}

async function listFailures(io: Io, { ace, scope }: Session, options: RunsOptions): Promise<void> {
  const found = await ace.runs.failures({ scope, includeBelow: true, limit: options.limit + 1 });
  const [failures, hasMore] = [found.slice(0, options.limit), found.length > options.limit];
  const elsewhere = failures.length > 0 ? [] : await describeOtherNames(ace);
  printResult(io, options, { failures, hasMore }, () =>
    [
      `${hasMore ? 'The largest ' : ''}${counted(failures.length, 'group')} of failures of ${within(ace.name, scope)}.`,
      failures.length > 0 ? describeFailures(failures) : 'A failure is counted once learning has got to its run.',
      ...elsewhere,
      ...(hasMore ? ['… and smaller ones (raise --limit)'] : []),
    ].join('\n\n'),
  );
}

export function addRunsCommand(program: Command, io: Io): void {
  oversightCommand(
    program,
    'runs',
    'list and search runs, show one, or show the failures that recur',
    'ace runs refund kettle --max-score 0.5 --since 2026-03-01',
    'ace runs --show 0b0e6c1e --scope acme',
    'ace runs --failures',
  )
    .argument('[words...]', 'words that were all asked, answered or said in feedback')
    .option('--min-score <n>', 'only runs that scored this or more, from 0 to 1', numberFrom(0, 1))
    .option('--max-score <n>', 'only runs that scored this or less', numberFrom(0, 1))
    .option('--since <date>', 'only runs from this day (UTC) or ISO time on', time)
    .option('--until <date>', 'only runs up to and including it', time)
    .option('--user-id <id>', "only this user's runs")
    .addOption(new Option('--result <result>', 'only runs of which this came').choices(Object.keys(results)))
    .option('--limit <n>', 'the most to list', wholeNumber(1), 20)
    .addOption(new Option('--show <run-id>', 'show one run whole').conflicts([...filters, 'limit']))
    .addOption(new Option('--failures', 'list the failures by cause, largest first').conflicts([...filters, 'show']))
    .action((words: string[], options: RunsOptions) => {
      const mode = (['show', 'failures'] as const).find((name) => options[name] !== undefined);
      if (mode && words.length > 0) throw usageError(`--${mode} takes no words to search for.`);
      return withAce(io, options, {}, (session) => {
        if (options.show !== undefined) return show(io, session, options.show, options);
        return options.failures ? listFailures(io, session, options) : list(io, session, words, options);
      });
    });
}
