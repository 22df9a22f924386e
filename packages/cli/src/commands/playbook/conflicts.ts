import type { Conflict } from '@ace/core';
import type { Command } from 'commander';
import { withAce } from '../../session/with-ace.ts';
import { usageError } from '../../shared/errors.ts';
import { counted } from '../../shared/figures.ts';
import type { Io } from '../../shared/io.ts';
import type { CommonOptions } from '../../shared/options.ts';
import { oneLine, printResult, scopeText } from '../../shared/print.ts';
import { applyOperations } from './apply-operations.ts';
import { seenOption } from './deciding.ts';
import { describeBullet } from './describe.ts';
import { playbookCommand } from './playbook-command.ts';

function describeConflicts(conflicts: Conflict[]): string {
  const [first] = conflicts;
  if (!first) return 'There are no conflicts.';
  const pairs = conflicts.map(
    ({ older, newer, scope, seen }) =>
      `${describeBullet(older, 'older')}\n${describeBullet(newer, 'newer')}\nscope ${scopeText(scope)}, --seen ${oneLine(seen, 600)}`,
  );
  const advice = [
    'Retire the lesson that is wrong, or let both stand, with the same --store and --name, and their scope as --scope:',
    `  ace retire ${first.older.id} --superseded-by ${first.newer.id} --seen ${first.seen}`,
    `  ace conflicts --keep ${first.older.id} ${first.newer.id} --seen ${first.seen}`,
  ];
  return [counted(conflicts.length, 'conflict'), ...pairs, advice.join('\n')].join('\n\n');
}

export function addConflictsCommand(program: Command, io: Io): void {
  playbookCommand(
    program,
    'conflicts',
    'list pairs of lessons that may contradict each other, in this scope and below',
    'ace conflicts',
    'ace conflicts --keep returns-00002 returns-00007',
  )
    .option('--keep <id...>', 'settle a conflict by letting both lessons stand')
    .addOption(seenOption('`ace conflicts`'))
    .action((options: CommonOptions & { keep?: string[] }) => {
      if (options.keep?.length === 1) throw usageError('--keep takes the ids of both lessons.');
      if (options.keep) return applyOperations(io, options, [{ type: 'keep', ids: options.keep }]);
      return withAce(io, options, {}, async ({ playbook }) => {
        const conflicts = await playbook.conflicts({ includeBelow: true });
        printResult(io, options, { conflicts }, () => describeConflicts(conflicts));
      });
    });
}
