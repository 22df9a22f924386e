import type { Bullet, Vote } from '@ace/core';
import type { BulletStory } from '@ace/core/inspect';
import type { Command } from 'commander';
import { withAce } from '../../session/with-ace.ts';
import { counted } from '../../shared/figures.ts';
import type { Io } from '../../shared/io.ts';
import type { CommonOptions } from '../../shared/options.ts';
import { oneLine, printResult } from '../../shared/print.ts';
import { describeBullet, describeChange, describeOrigin, firstOf, timeOf } from './describe.ts';
import { playbookCommand } from './playbook-command.ts';

const origins: Record<Bullet['origin'], string> = {
  learned: 'Learned',
  written: 'Written by a person or by the app',
  imported: 'Imported from a file',
};

const verdicts = {
  passed: 'Passed.',
  failed: 'Failed. A person approved it.',
  untried: 'Untried: nothing showed whether it fixes its run.',
};

const field = (label: string, text: string | undefined): string[] =>
  text ? [`    ${`${label}:`.padEnd(12)}${oneLine(text, 300)}`] : [];

function describeSource({ type, runId, run }: BulletStory['sources'][number]): string {
  if (type === 'proposed') return `  An agent, which proposed it (${oneLine(runId)})`;
  if (!run) return `  Run ${oneLine(runId)} has expired or is stored elsewhere.`;
  const feedback = run.feedback.flatMap(({ source, score, comment, expected }) => [
    ...field('Feedback', [`from ${source}`, score !== undefined && `score ${score}`].filter(Boolean).join(', ')),
    ...field('Comment', comment),
    ...field('Expected', expected),
  ]);
  return [
    `  Run ${oneLine(runId)}, ${timeOf(run.createdAt)}`,
    ...field('Input', run.input),
    ...field('Output', run.output),
    ...run.toolErrors.flatMap(({ name, error }) => field('Tool error', `${name}: ${error}`)),
    ...feedback,
    ...field('Mistake', run.reflection?.errorIdentification),
    ...field('Cause', run.reflection?.rootCauseAnalysis),
    ...field('Lesson', run.reflection?.keyInsight),
    ...(run.trials ?? []).flatMap(({ content, verdict, reason, before, after }) => [
      ...field('Tried', content),
      ...field('  Verdict', `${verdict}: ${reason}`),
      ...field('  Without', before),
      ...field('  With', after),
    ]),
  ].join('\n');
}

function describeVote({ vote, voter, runId, note, createdAt }: Vote): string {
  const facts = [timeOf(createdAt), vote, voter && `by ${voter}`, runId && `in run ${runId}`];
  return `  ${oneLine(`${facts.filter(Boolean).join(', ')}${note ? `: ${note}` : ''}`, 300)}`;
}

function describeTrial(trial: BulletStory['trial']): string[] {
  if (!trial) return [];
  const listed = (label: string, ids: string[]): string[] =>
    ids.length > 0 ? [`  ${label}: ${oneLine(ids.join(', '), 400)}`] : [];
  return [
    `  ${verdicts[trial.verdict]}`,
    ...listed('Runs that it fixed', trial.fixed),
    ...listed('Runs that are right with it', trial.kept),
    ...listed('Runs that it broke', trial.broken),
  ];
}

function describeStory({ bullet, trial, effect, sources, changes, votes }: BulletStory): string {
  const place = `in ${bullet.section}${bullet.scope.length > 0 ? ` of scope ${bullet.scope.join('/')}` : ''}`;
  const history = changes.map((change) => {
    const where = change.scope.length > bullet.scope.length ? ` of ${oneLine(change.scope.join('/'))}` : '';
    return `  Revision ${change.revision}${where} (${describeOrigin(change)}, ${timeOf(change.createdAt)}) ${describeChange(change, 300)}`;
  });
  const unlisted = bullet.helpful + bullet.harmful - votes.length;
  const ballots = [
    ...firstOf(votes.map(describeVote).reverse(), 10, '--json lists all'),
    ...(unlisted > 0
      ? [`  ${counted(unlisted, 'vote')} came as a total, from an import, training or a combined lesson.`]
      : []),
  ];
  const protection = bullet.byPerson ? " It is a person's, so learning and votes only propose to change it." : '';
  const part = (title: string, lines: string[]): string[] => (lines.length > 0 ? [[title, ...lines].join('\n')] : []);
  return [
    `${describeBullet(bullet, oneLine(place))}\n${origins[bullet.origin]}, ${timeOf(bullet.createdAt)}.${protection}`,
    ...part('Trial', describeTrial(trial)),
    ...part(
      'Measured against the playbook without it',
      effect?.from === 'removal'
        ? [`  Of ${counted(effect.runs, 'run')}, it fixed ${effect.fixed} and broke ${effect.broken}.`]
        : [],
    ),
    ...part('Taught by', firstOf(sources.map(describeSource), 5, '--json lists all')),
    ...part('Changes', history),
    ...part('Votes', ballots.length > 0 ? ballots : ['  None yet.']),
    `To change it only if it still stands like this: ace edit ${bullet.id} … --seen ${bullet.seen}`,
  ].join('\n\n');
}

export function addWhyCommand(program: Command, io: Io): void {
  playbookCommand(program, 'why', 'trace a lesson to the runs and feedback that taught it', 'ace why refunds-00001')
    .argument('<id>')
    .action((id: string, options: CommonOptions) =>
      withAce(io, options, {}, async ({ ace, scope }) => {
        const { storyOf } = await import('@ace/core/inspect');
        const story = await storyOf(ace, scope, id);
        printResult(io, options, story, () => describeStory(story));
      }),
    );
}
