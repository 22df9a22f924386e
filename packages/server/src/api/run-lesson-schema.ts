import { z } from 'zod';
import { count, scope } from './playbook-schemas.ts';

const reasons = {
  sent: 'the run was sent it',
  'other-scope': 'it belongs to a scope that the run does not inherit from',
  'held-out': 'the run was held out',
  recorded: 'the run was imported or recorded, and not served',
  unpinned: 'the conversation had to keep its block, but began without ACE or had expired',
  'kept-block': 'the conversation had to keep the block of an earlier run',
  'store-late': 'the store failed, or did not answer in time',
  stale: "it had only just gone live, and the process's copy of the playbook was older",
  'not-yet': 'it did not exist yet',
  waiting: 'it waited for review or support',
  rejected: 'a person had rejected it',
  retired: 'it was retired',
  'retired-here': "it was retired for the run's tenant",
  pruned: 'it had been pruned to fit `maxPlaybookTokens` and `maxBullets`',
  replaced: 'another lesson had superseded it',
  repeat: 'another lesson had the same text',
  'other-user': "it is other users' own lesson",
  'not-own-yet': "it had not yet become the own lesson of the run's user",
  outranked: "it was the user's own, but a shared lesson outranked it",
  'ranked-low': '`select.maxBullets` was used up by lessons that ranked higher',
  'token-budget': 'it did not fit in what was left of `select.maxTokens`',
  exception: 'the input was nearest to one of its exceptions',
  'under-floor': '`select` found it not relevant to the input',
  'not-near': 'it was under the floor, or ranked below 20 others that `select` left out',
  forgotten: '`forget` was erasing it, or another lesson of the block',
  erased: '`forget` has erased the record that would tell',
  'not-recorded': 'the release that stored the run did not record why',
};

export const runLesson = z.object({
  id: z.string(),
  kind: z.enum(['lesson', 'proposal']),
  scope: scope.optional().describe('Absent for one that was sent, and that the key can no longer read.'),
  content: z.string().describe('As the run was sent it, or else as it reads now.'),
  contentNow: z.string().optional().describe('Where it has been reworded since it was sent.'),
  isOwn: z.boolean().optional().describe("It is, or was sent as, a user's own lesson."),
  reason: z.enum(Object.keys(reasons) as (keyof typeof reasons)[]).describe(
    Object.entries(reasons)
      .map(([reason, meaning]) => `- \`${reason}\`: ${meaning}.`)
      .join('\n'),
  ),
  rank: count.optional().describe('With `ranked-low` and `token-budget`: its place among the relevant lessons.'),
  insteadId: z.string().optional().describe('With `replaced` and `repeat`: the lesson that stood in its place.'),
});
