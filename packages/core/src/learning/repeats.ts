import { profileOf } from '../playbook/compare.ts';
import { targetsOf } from '../playbook/merge.ts';
import { fingerprintOf } from '../playbook/text.ts';
import type { Operation, Scope } from '../playbook/types.ts';
import { coverage, mayRepeat, readsAlike } from '../review/likeness.ts';
import { contentOf } from '../review/proposal-record.ts';
import type { Proposals } from '../review/proposals.ts';
import { nearLessons } from '../review/review.ts';
import type { Roles } from '../roles/roles.ts';

const maxShown = 5;

/** The waiting lessons that a new one may repeat, the most alike first: other users', and those that wait for a second run. */
export async function proposalsLike(
  proposals: Proposals,
  scope: Scope,
  operation: Operation,
  userKey: string | undefined,
): Promise<{ id: string; content: string }[]> {
  const lesson = contentOf(operation);
  if (lesson === undefined) return [];
  const nearIds = operation.type === 'add' ? await proposals.near(scope, lesson, nearLessons) : [];
  const filed = [
    ...(await proposals.queued(scope)),
    ...(await Promise.all(nearIds.map((id) => proposals.find(scope, id)))),
  ];
  const profile = profileOf(lesson);
  return filed
    .flatMap((each) => each?.record ?? [])
    .filter((record) => `${targetsOf(record.operation)}` === `${targetsOf(operation)}`)
    .filter(
      ({ status, doubt, teachings }) =>
        status === 'rejected' || doubt || teachings.some((each) => each.userKey !== userKey),
    )
    .map((record) => ({ id: record.id, content: contentOf(record.operation) ?? '' }))
    .filter(({ content }) => mayRepeat(profile, profileOf(content)) || fingerprintOf(content) === fingerprintOf(lesson))
    .sort((a, b) => coverage(profile, profileOf(b.content)) - coverage(profile, profileOf(a.content)))
    .slice(0, maxShown);
}

/** Of proposals that were drawn from failures with the same cause, those that code can take a lesson to repeat. */
export async function readingAlike(
  proposals: Proposals,
  scope: Scope,
  lesson: string,
  ids: string[],
): Promise<string[]> {
  const filed = await Promise.all(ids.map((id) => proposals.find(scope, id)));
  const records = filed.flatMap((each) => each?.record ?? []);
  return records
    .filter(({ operation }) => readsAlike(profileOf(lesson), profileOf(contentOf(operation) ?? '')))
    .map(({ id }) => id);
}

/**
 * The ids of the waiting lessons that the Curator takes a new one to repeat. It is a call of its own, which gives no
 * text, so that nothing of another user's lesson can get into this user's.
 */
export async function repeatedProposals(
  { proposals, roles }: { proposals: Proposals; roles: Roles },
  scope: Scope,
  operation: Operation,
  userKey: string | undefined,
): Promise<string[]> {
  const lesson = contentOf(operation) ?? '';
  const waiting = await proposalsLike(proposals, scope, operation, userKey);
  if (waiting.length === 0 || waiting.some(({ content }) => fingerprintOf(content) === fingerprintOf(lesson)))
    return [];
  const numbers = await roles.findRepeats({ lesson, waiting: waiting.map(({ content }) => content) });
  return numbers.flatMap((number) => waiting[number - 1]?.id ?? []);
}
