import type { Revision } from '@ace/core';
import type { BulletDiff, RevisionDiff } from '@ace/core/inspect';
import type { Command } from 'commander';
import { withAce } from '../../session/with-ace.ts';
import { counted } from '../../shared/figures.ts';
import type { Io } from '../../shared/io.ts';
import { type CommonOptions, wholeNumber } from '../../shared/options.ts';
import { oneLine, printResult } from '../../shared/print.ts';
import { changesIn } from './changes-in.ts';
import { operator } from './deciding.ts';
import {
  contentOf,
  describeChange,
  describeOrigin,
  describeRevision,
  describeSources,
  firstOf,
  indented,
  settingsChanged,
  timeOf,
} from './describe.ts';
import { playbookCommand } from './playbook-command.ts';

function describeEntry(entry: Revision): string {
  const { revision, runIds, changes, createdAt } = entry;
  const lockedFirst = changes.toSorted((a, b) => Number(!!b.before?.locked) - Number(!!a.before?.locked));
  const lines = lockedFirst.map((change) => `  ${change.after.id} ${describeChange(change)}`);
  return [
    [`Revision ${revision}`, timeOf(createdAt), describeOrigin(entry), ...describeSources(runIds)].join(', '),
    ...firstOf(lines, 5, `ace diff ${revision - 1} ${revision}`),
  ].join('\n');
}

function describeBulletDiff(diff: BulletDiff): string {
  if (diff.type !== 'changed') {
    const [version, sign] = diff.type === 'added' ? [diff.after, '+ '] : [diff.before, '- '];
    return `${diff.id} ${diff.type} (${oneLine(version.section)}${version.locked ? ', locked' : ''})\n${indented(contentOf(version), sign)}`;
  }
  const { id, before, after } = diff;
  const isRewritten = before.content !== after.content;
  const facts = [...(isRewritten ? ['rewritten'] : []), ...settingsChanged(before, after)];
  const text = isRewritten
    ? [indented(before.content, '- '), indented(after.content, '+ ')]
    : [indented(after.content, '  ')];
  return [`${id} ${facts.join(', ')}`, ...text].join('\n');
}

function describeDiff({ from, to, bullets }: RevisionDiff): string {
  const summary = bullets.length === 0 ? 'no difference' : `${counted(bullets.length, 'lesson')} changed`;
  return [`From revision ${from} to ${to}: ${summary}`, ...bullets.map(describeBulletDiff)].join('\n\n');
}

export function addHistoryCommands(program: Command, io: Io): void {
  playbookCommand(program, 'history', 'list revisions, the newest first', 'ace history --limit 5')
    .alias('log')
    .option('--limit <n>', 'the most revisions to list', wholeNumber(1), 20)
    .action((options: CommonOptions & { limit: number }) =>
      withAce(io, options, {}, async ({ playbook }) => {
        const after = Math.max(0, (await playbook.get()).revision - options.limit);
        const revisions = (await playbook.history({ after, limit: options.limit })).reverse();
        const more = after > 0 ? [`… and ${counted(after, 'earlier revision')} (raise --limit)`] : [];
        printResult(
          io,
          options,
          { revisions },
          () => [...revisions.map(describeEntry), ...more].join('\n\n') || 'There are no revisions yet.',
        );
      }),
    );

  playbookCommand(
    program,
    'diff',
    'compare two revisions',
    'ace diff        # what the latest revision changed',
    'ace diff 3      # from revision 3 to now',
    'ace diff 3 7',
  )
    .argument('[from]', 'a revision; 0 is the empty playbook (default: the one before the latest)', wholeNumber(0))
    .argument('[to]', 'a revision (default: the latest)', wholeNumber(0))
    .action((from: number | undefined, to: number | undefined, options: CommonOptions) =>
      withAce(io, options, {}, async ({ playbook }) => {
        const { diffRevisions } = await import('@ace/core/inspect');
        const diff = await diffRevisions(playbook, { from, to });
        printResult(io, options, diff, () => describeDiff(diff));
      }),
    );

  playbookCommand(
    program,
    'rollback',
    'bring back an earlier revision as a new one, keeping the votes',
    'ace rollback 3',
    'ace rollback 3 --seen 7   # only if 7 is still the latest revision',
  )
    .argument('<revision>', 'a revision that `ace history` lists; 0 is the empty playbook', wholeNumber(0))
    .option('--seen <revision>', 'refuse unless this is still the latest revision', wholeNumber(0))
    .action((target: number, options: CommonOptions & { seen?: number }) =>
      withAce(io, options, {}, async ({ playbook }) => {
        const before = await playbook.get();
        const { revision } = await playbook.rollback(target, { seen: options.seen, by: operator() });
        const changes = revision > before.revision ? await changesIn(playbook, revision) : [];
        printResult(io, options, { revision, changes }, () => describeRevision(revision, changes));
      }),
    );

  playbookCommand(program, 'undo', 'undo one revision, and keep those after it', 'ace undo 4')
    .argument('<revision>', 'a revision that `ace history` lists', wholeNumber(1))
    .action((target: number, options: CommonOptions) =>
      withAce(io, options, {}, async ({ playbook }) => {
        const { revision } = await playbook.undo(target, { by: operator() });
        const changes = await changesIn(playbook, revision);
        printResult(io, options, { revision, changes }, () => describeRevision(revision, changes));
      }),
    );
}
