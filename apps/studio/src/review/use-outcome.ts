import { useLive } from '../api/hooks.ts';
import type { Bullet, Conflict, Proposal, Revision } from '../api/types.ts';
import { changesOf } from '../drafts/news.tsx';
import { originOf } from '../history/origin.ts';
import { conflictItem, type Item, proposalItem, subjectOf } from './items.ts';

/** What has become of an item since it was seen. */
export interface Outcome {
  what: string;
  /** The item as it now stands, if there is still something to decide. */
  item?: Item;
  /** Otherwise, the lesson that has come of it. */
  lesson?: Bullet | undefined;
}

function ofProposal(then: Proposal, now: Proposal | undefined, lessons: Bullet[], history: Revision[]): Outcome {
  const active = (ids: string[]): Bullet | undefined =>
    lessons.find(({ id, status }) => status === 'active' && ids.includes(id));
  if (now?.status === 'stale') {
    return { what: 'The lesson that it would change has changed.', lesson: active(now.replaces.map(({ id }) => id)) };
  }
  if (now) {
    return {
      what: now.status === then.status ? 'Its wording has changed.' : 'It has been rejected.',
      item: proposalItem(now),
    };
  }
  const made = history.find(({ changes }) => changes.some(({ proposalId }) => proposalId === then.id));
  if (!made) return { what: 'It was dismissed or settled elsewhere.' };
  const ids = made.changes.flatMap(({ proposalId, after }) => (proposalId === then.id ? after.id : []));
  return { what: `${originOf(made)} in the meantime.`, lesson: active(ids) };
}

function ofConflict(then: Conflict, now: Conflict | undefined, lessons: Bullet[]): Outcome {
  const pair = (['older', 'newer'] as const).map((age) => ({
    age,
    lesson: lessons.find(({ id }) => id === then[age].id),
  }));
  const news = pair.flatMap(({ age, lesson }) => {
    const changes = lesson && changesOf(then[age], lesson);
    return changes ? `The ${age} lesson was ${changes}.` : [];
  });
  const what = news.join(' ') || (now ? 'One of the lessons has changed.' : 'It was settled elsewhere.');
  if (now) return { what, item: conflictItem(now) };
  return { what, lesson: pair.findLast(({ lesson }) => lesson?.status === 'active')?.lesson };
}

/** Gives nothing while the item stands as it was seen. */
export function useOutcome(item: Item): Outcome | undefined {
  const { scope, seen } = subjectOf(item);
  const id = 'proposal' in item ? item.proposal.id : undefined;
  const proposals = useLive('listProposals', { scope }, { id, includeRejected: 'true' }, { enabled: !!id });
  const conflicts = useLive('listConflicts', { scope }, {}, { enabled: !id });
  const proposal = proposals.data?.proposals[0];
  const conflict = conflicts.data?.conflicts.find((each) => conflictItem(each).key === item.key);
  // An answer from before this was opened may be older than the item.
  const enabled = (id ? proposals : conflicts).isFetchedAfterMount && (id ? proposal : conflict)?.seen !== seen;
  const playbook = useLive('getPlaybook', { scope }, { includeRetired: 'true' }, { enabled });
  const history = useLive('listHistory', { scope }, {}, { enabled });
  if (!enabled || !(id ? proposals : conflicts).data || !playbook.data || !history.data) return undefined;
  const lessons = playbook.data.bullets.filter((lesson) => lesson.scope.length === scope.length);
  return 'proposal' in item
    ? ofProposal(item.proposal, proposal, lessons, history.data.revisions)
    : ofConflict(item.conflict, conflict, lessons);
}
