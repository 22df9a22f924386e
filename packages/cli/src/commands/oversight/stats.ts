import { type Command, InvalidArgumentError } from 'commander';
import { withAce } from '../../session/with-ace.ts';
import type { Io } from '../../shared/io.ts';
import { type CommonOptions, wholeNumber } from '../../shared/options.ts';
import { printResult } from '../../shared/print.ts';
import { describeStats } from './describe-stats.ts';
import { oversightCommand, within } from './oversight-command.ts';

interface StatsOptions extends CommonOptions {
  days: number;
  holdout?: number | undefined;
  dailyTokenBudget?: number | undefined;
}

function days(value: string): number {
  if (wholeNumber(1)(value) <= 366) return Number(value);
  throw new InvalidArgumentError('It must be 366 or fewer.');
}

function share(value: string): number {
  if (Number(value) > 0 && Number(value) <= 0.5) return Number(value);
  throw new InvalidArgumentError('It must be a share above 0 and up to 0.5, such as 0.1.');
}

export function addStatsCommand(program: Command, io: Io): void {
  oversightCommand(
    program,
    'stats',
    'say whether the playbook helps, and what learning costs',
    'ace stats --name support --holdout 0.1 --days 7',
  )
    .option('--days <n>', 'the days of scores and cost to show, up to 366', days, 30)
    .option('--holdout <share>', "your app's holdout, whose lift to show (default: the config's)", share)
    .option('--daily-token-budget <n>', "your app's dailyTokenBudget (default: the config's)", wholeNumber(1))
    .action((options: StatsOptions) => {
      const { holdout, dailyTokenBudget } = options;
      const overrides = { ...(holdout && { holdout }), ...(dailyTokenBudget && { dailyTokenBudget }) };
      return withAce(io, options, { overrides }, async ({ ace, scope }) => {
        const stats = await ace.stats({ scope, days: options.days });
        printResult(io, options, stats, () => `Stats of ${within(ace.name, scope)}.\n\n${describeStats(stats)}`);
      });
    });
}
