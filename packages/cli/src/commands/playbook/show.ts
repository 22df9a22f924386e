import type { Bullet } from '@ace/core';
import type { Command } from 'commander';
import { withAce } from '../../session/with-ace.ts';
import { counted } from '../../shared/figures.ts';
import type { Io } from '../../shared/io.ts';
import { type CommonOptions, numberFrom, wholeNumber } from '../../shared/options.ts';
import { oneLine, printResult } from '../../shared/print.ts';
import { describeBullet } from './describe.ts';
import { describePolicy } from './describe-policy.ts';
import { describeElsewhere } from './elsewhere.ts';
import { playbookCommand } from './playbook-command.ts';

function describePlaybook(label: string, revision: number, bullets: Bullet[]): string {
  if (revision === 0) return `${label} is empty.`;
  const sections = [...Map.groupBy(bullets, ({ section }) => section)].map(([section, members]) =>
    [`## ${oneLine(section)}`, ...members.map((bullet) => describeBullet(bullet))].join('\n'),
  );
  return [`${label}, revision ${revision}: ${counted(bullets.length, 'lesson')}`, ...sections].join('\n\n');
}

export function addShowCommands(program: Command, io: Io): void {
  playbookCommand(
    program,
    'show',
    'list the lessons, with their ids and votes, and the policy',
    'ace show --name support',
  )
    .option('--include-retired', 'list the retired ones too')
    .action((options: CommonOptions & { includeRetired?: boolean }) =>
      withAce(io, options, {}, async ({ ace, scope, playbook }) => {
        const { revision, bullets } = await playbook.get({ includeRetired: options.includeRetired ?? false });
        const label = oneLine(`Playbook "${ace.name}"${scope.length > 0 ? ` in ${scope.join('/')}` : ''}`);
        const policy = await (await import('@ace/core/inspect')).policyOf(ace);
        const elsewhere = bullets.length === 0 && !options.json ? await describeElsewhere(ace, scope) : [];
        printResult(io, options, { revision, bullets, policy }, () =>
          [describePlaybook(label, revision, bullets), ...elsewhere, '', describePolicy(policy)].join('\n'),
        );
      }),
    );

  playbookCommand(program, 'render', 'print the whole block, as a model is sent it', 'ace render --scope acme')
    .option('--user-id <id>', "add this user's own lessons")
    .action((options: CommonOptions & { userId?: string }) =>
      withAce(io, options, {}, async ({ playbook }) => {
        const playbookText = await playbook.render({ userId: options.userId });
        printResult(io, options, { playbookText }, () => playbookText);
      }),
    );

  playbookCommand(
    program,
    'search',
    'find the lessons most relevant to a query',
    'ace search refund over 500 --limit 3',
  )
    .argument('<query...>')
    .option('--limit <n>', 'the most lessons to list', wholeNumber(1), 10)
    .option('--min-effectiveness <n>', 'leave out lessons that votes rate lower, from -1 to 1', numberFrom(-1, 1))
    .option('--user-id <id>', "search this user's own lessons too")
    .action((words: string[], options: CommonOptions & { limit: number; minEffectiveness?: number; userId?: string }) =>
      withAce(io, options, {}, async ({ playbook }) => {
        const { limit, minEffectiveness = -1, userId } = options;
        const bullets = await playbook.search(words.join(' '), { limit, minEffectiveness, userId });
        const lines = bullets.map((bullet) => describeBullet(bullet, `in ${oneLine(bullet.section)}`));
        printResult(io, options, { bullets }, () => lines.join('\n') || 'No lesson matches.');
      }),
    );
}
