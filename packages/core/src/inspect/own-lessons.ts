import type { Ace } from '../ace.ts';
import { userKeyOf } from '../digest.ts';
import { inspect } from '../internals.ts';
import { isWithin, oncePerScope, parseScope } from '../playbook/scope.ts';
import type { Proposal, ProposalRecord, Scope } from '../playbook/types.ts';
import { isServed, supportersOf, toProposal } from '../review/proposal-record.ts';
import { anonymousKey, textOf } from '../review/teaching.ts';
import { speakerOf } from '../runs/speaker.ts';

interface Teacher {
  /** Absent once all their runs that taught it have expired: a proposal keeps only a hash of its users. */
  userId?: string | undefined;
  /** It stands for all who named no user. */
  isAnonymous: boolean;
  /** The latest run in which they taught it that is still stored. */
  runId?: string | undefined;
  /** Their latest wording. */
  content: string;
}

export interface OwnLesson extends Proposal {
  supportNeeded: number;
  teachers: Teacher[];
}

interface Query {
  userId?: string | undefined;
  /** Only this one, of exactly this scope. */
  id?: string | undefined;
  /** The `next` of the page before. */
  after?: string | undefined;
  limit: number;
}

/** The first `limit` after the cursor, from the scope and those below it. Only a page of each is read. */
async function placesOf(
  ace: Ace,
  scope: Scope,
  { userId, id, after, limit }: Query,
): Promise<{ scope: Scope; id: string }[]> {
  const { documents, playbooks, proposals } = inspect(ace);
  const places: { scope: Scope; id: string }[] = [];
  if (id !== undefined) places.push({ scope, id });
  else if (userId !== undefined) places.push(...(await proposals.ownOf(userKeyOf(userId))));
  else {
    const scopes =
      scope.length === 0 ? [undefined] : (await playbooks.scopes()).filter((each) => isWithin(each, scope));
    for (const each of scopes) places.push(...(await documents.list('own-lesson', { scope: each, after, limit })));
  }
  return places
    .filter((place) => isWithin(place.scope, scope) && place.id > (after ?? ''))
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .slice(0, limit);
}

async function teacherOf(ace: Ace, { scope, teachings }: ProposalRecord, userKey: string): Promise<Teacher> {
  const theirs = teachings.filter((each) => each.userKey === userKey);
  const teacher = { isAnonymous: userKey === anonymousKey, content: theirs.map(textOf).at(-1) ?? '' };
  for (const runId of theirs.flatMap(({ runIds }) => runIds).reverse()) {
    const run = await inspect(ace).runs.read(scope, runId);
    if (run) return { ...teacher, runId, userId: speakerOf(run).userIds.find((id) => userKeyOf(id) === userKey) };
  }
  return teacher;
}

/** A page of the lessons that serve only the users who taught them, in this scope and below it, oldest first. */
export async function ownLessonsOf(
  ace: Ace,
  scope: Scope,
  query: Query,
): Promise<{ lessons: OwnLesson[]; next: string | undefined }> {
  const { cache, proposals } = inspect(ace);
  const { userId, limit } = query;
  const places = await placesOf(ace, parseScope(scope), { ...query, limit: limit + 1 });
  const chainOf = oncePerScope((each) => cache.fresh(each));
  const lessons: OwnLesson[] = [];
  for (const place of places.slice(0, limit)) {
    const { record } = (await proposals.find(place.scope, place.id)) ?? {};
    if (!record || !isServed(record)) continue;
    const proposal = toProposal(await chainOf(place.scope), record);
    const teachers = await Promise.all(
      supportersOf(record).map(async (userKey) => ({
        ...(await teacherOf(ace, record, userKey)),
        ...(userId !== undefined && userKeyOf(userId) === userKey && { userId }),
      })),
    );
    lessons.push({ ...proposal, supportNeeded: record.supportNeeded, teachers });
  }
  return { lessons, next: places.length > limit ? places[limit - 1]?.id : undefined };
}
