import { type Command, InvalidArgumentError } from 'commander';
import { withAce } from '../../session/with-ace.ts';
import type { Io } from '../../shared/io.ts';
import { type CommonOptions, wholeNumber } from '../../shared/options.ts';
import { printResult } from '../../shared/print.ts';
import { describeStats } from './describe-stats.ts';
import { oversightCommand, within } from './oversight-command.ts';

interface StatsOptions extends CommonOptions {
  days: number;
}

function days(value: string): number {
  if (wholeNumber(1)(value) <= 366) return Number(value);
  throw new InvalidArgumentError('It must be 366 or fewer.');
}

export function addStatsCommand(program: Command, io: Io): void {
  oversightCommand(
    program,
    'stats',
    'say whether the playbook helps, and what it costs',
    'ace stats --name support --days 7',
  )
    .option('--days <n>', 'the days of scores and cost to show, up to 366', days, 30)
    .action((options: StatsOptions) =>
      withAce(io, options, {}, async ({ ace, scope }) => {
        const stats = await ace.stats({ scope, days: options.days });
        printResult(io, options, stats, () => `Stats of ${within(ace.name, scope)}.\n\n${describeStats(stats)}`);
      }),
    );
}
