import type { Change, Proposal } from '@ace/core';
import { type Command, Option } from 'commander';
import type { Session } from '../../session/open-session.ts';
import { withAce } from '../../session/with-ace.ts';
import { CliError, messageOf, usageError } from '../../shared/errors.ts';
import { counted } from '../../shared/figures.ts';
import type { Io } from '../../shared/io.ts';
import { type CommonOptions, wholeNumber } from '../../shared/options.ts';
import { oneLine, printResult, scopeText } from '../../shared/print.ts';
import { changesBy } from '../playbook/changes-in.ts';
import { operator, seenOption } from '../playbook/deciding.ts';
import { describeRevision } from '../playbook/describe.ts';
import { describeProposal } from './describe-proposal.ts';
import { oversightCommand, within } from './oversight-command.ts';

interface ReviewOptions extends CommonOptions {
  approve?: string[] | undefined;
  reject?: string[] | undefined;
  content?: string | undefined;
  seen?: string | undefined;
  includeRejected?: boolean | undefined;
  own?: boolean | undefined;
  userId?: string | undefined;
  limit?: number | undefined;
}

type Subject = Pick<Proposal, 'id' | 'scope'>;

const adviceOn = (proposal: Proposal | undefined): string[] =>
  proposal === undefined
    ? []
    : [
        [
          'To decide, with the same --store and --name:',
          `  ace review --approve ${proposal.id} --seen ${proposal.seen} [--content "your own wording"]`,
          `  ace review --reject ${proposal.id} --seen ${proposal.seen}`,
        ].join('\n'),
      ];

async function list(io: Io, { ace, scope, playbook }: Session, options: ReviewOptions): Promise<void> {
  const all = await playbook.proposals({ includeBelow: true, includeRejected: options.includeRejected ?? false });
  const proposals = all.filter(({ isServed }) => !isServed);
  const ownLessons = all.length - proposals.length;
  printResult(io, options, { proposals, ownLessons }, () =>
    [
      `${counted(proposals.length, 'proposal')} for ${within(ace.name, scope)}.`,
      ...proposals.map(describeProposal),
      ...adviceOn(proposals.find(({ status }) => status === 'waiting') ?? proposals[0]),
      ...(ownLessons > 0
        ? [`Users have ${counted(ownLessons, 'lesson')} of their own, with nothing to decide: ace review --own`]
        : []),
    ].join('\n\n'),
  );
}

async function listOwn(io: Io, { ace, scope, playbook }: Session, options: ReviewOptions): Promise<void> {
  const { userId, limit = 20 } = options;
  const all = await playbook.proposals({ includeBelow: true, isServed: true, userId });
  const proposals = all.toSorted((a, b) => b.support - a.support).slice(0, limit);
  const whose = userId === undefined ? 'single users' : `the user ${oneLine(userId)}`;
  printResult(io, options, { proposals, ownLessons: all.length }, () =>
    [
      `${counted(all.length, 'own lesson')} of ${whose} for ${within(ace.name, scope)}. Approving shares one, and rejecting removes it.`,
      ...proposals.map(describeProposal),
      ...(all.length > limit ? [`… and ${all.length - limit} more (raise --limit)`] : []),
      ...adviceOn(proposals[0]),
    ].join('\n\n'),
  );
}

/** An unknown id stops the command before any decision. After that they fail one by one. */
async function decide(io: Io, { ace, scope, playbook }: Session, options: ReviewOptions): Promise<void> {
  const proposals = await playbook.proposals({ includeBelow: true, includeRejected: true });
  const subjects = [...new Set(options.approve ?? options.reject)].map((id): Subject => {
    const proposal = proposals.find((each) => each.id === id);
    if (proposal?.status === 'rejected' && options.approve && options.seen === undefined) {
      const remedy = `To approve it anyway: ace review --approve ${id} --seen ${proposal.seen}`;
      throw new CliError(`${id} has been rejected, so nothing was approved. ${remedy}`);
    }
    if (proposal) return { id, scope: proposal.scope };
    const remedy = 'It may have been decided already. `ace review` lists those that wait.';
    throw new CliError(`There is no proposal ${oneLine(id, 80)} for ${within(ace.name, scope)}. ${remedy}`);
  });

  const approved: (Subject & { revision: number; changes: Change[] })[] = [];
  const rejected: Subject[] = [];
  const failures: string[] = [];
  const decision = { seen: options.seen, by: operator() };
  for (const subject of subjects) {
    const own = ace.playbook(subject.scope);
    try {
      if (options.approve) {
        const result = await own.approve(subject.id, { ...decision, content: options.content });
        approved.push({ ...subject, revision: result.revision, changes: await changesBy(own, result) });
      } else {
        await own.reject(subject.id, decision);
        rejected.push(subject);
      }
    } catch (error) {
      failures.push(`Cannot ${options.approve ? 'approve' : 'reject'} ${subject.id}. ${oneLine(messageOf(error))}`);
    }
  }

  const named = (subject: Subject): string => `${subject.id} in the scope ${scopeText(subject.scope)}`;
  const lines = [
    ...approved.map((each) => `Approved ${named(each)}. ${describeRevision(each.revision, each.changes)}`),
    ...rejected.map((each) => `Rejected ${named(each)}.`),
  ];
  if (options.json || lines.length > 0) printResult(io, options, { approved, rejected }, () => lines.join('\n'));
  if (failures.length > 0) throw new CliError(failures.join('\n'));
}

export function addReviewCommand(program: Command, io: Io): void {
  const others = ['approve', 'reject', 'includeRejected'];
  oversightCommand(
    program,
    'review',
    'list the learned changes that wait, and approve or reject them',
    'ace review --name support',
    'ace review --approve p-mjl3k2x001a9f3 --content "Refunds go through the form."',
    'ace review --reject p-mjl3k2x001a9f3',
  )
    .addOption(new Option('--approve <id...>', 'apply these proposals').conflicts('reject'))
    .option('--content <text>', 'with --approve: your own wording, in place of the proposed text')
    .option('--reject <id...>', 'refuse these proposals, also when they are taught again')
    .addOption(seenOption('`ace review`'))
    .addOption(new Option('--include-rejected', 'list the rejected proposals too').conflicts(['approve', 'reject']))
    .addOption(new Option('--own', "list users' own lessons, which need no decision").conflicts(others))
    .addOption(new Option('--user-id <id>', "list this user's own lessons").conflicts(others))
    .option('--limit <n>', 'the most own lessons to list (default: 20)', wholeNumber(1))
    .action((options: ReviewOptions) => {
      if (options.content !== undefined && options.approve?.length !== 1) {
        throw usageError('--content needs --approve with one id.');
      }
      if (options.seen !== undefined && (options.approve ?? options.reject)?.length !== 1) {
        throw usageError('--seen needs --approve or --reject with one id.');
      }
      const isOwn = options.own || options.userId !== undefined;
      if (options.limit !== undefined && !isOwn) throw usageError('--limit needs --own or --user-id.');
      const work = (options.approve ?? options.reject) ? decide : isOwn ? listOwn : list;
      return withAce(io, options, {}, (session) => work(io, session, options));
    });
}
