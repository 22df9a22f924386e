import { pacer } from '../pacer.ts';
import { Chain } from '../playbook/chain.ts';
import { prunedReason } from '../playbook/refine.ts';
import { isWithin } from '../playbook/scope.ts';
import type { PlaybookState } from '../playbook/state.ts';
import { escapeLine, hashOf } from '../playbook/text.ts';
import type { Entry, Scope } from '../playbook/types.ts';
import { contentOf } from '../review/proposal-record.ts';
import type { Filed, Proposals } from '../review/proposals.ts';
import type { Block, RunRecord } from '../runs/types.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import type { Playbooks } from '../store/playbooks.ts';
import { type PastPlaybook, playbookAt } from './past-playbook.ts';
import { type Reason, Reasons, type Why } from './reasons.ts';

interface Parts {
  cache: PlaybookCache;
  playbooks: Playbooks;
  proposals: Proposals;
}

export interface RunLessonQuery {
  /** Only those that the run was sent, or only the others. */
  sent?: boolean | undefined;
  /** An id, or words that the lesson must all hold. */
  query: string;
  /** Also those of the scopes that the run does not inherit from. Each such scope costs a read. */
  includeOtherScopes: boolean;
  /** The reader's scope. Of those above it, only the live lessons are given, and what the run was sent. */
  within: Scope;
  offset: number;
  limit: number;
}

/** A lesson, with whether a run was sent it and why not. */
export interface RunLesson extends Omit<Why, 'reason'> {
  id: string;
  kind: 'lesson' | 'proposal';
  /** Absent for one that was sent, and that the reader can no longer open. */
  scope?: Scope | undefined;
  /** As the run was sent it, or else as it reads now. */
  content: string;
  /** Where it has been reworded since it was sent. */
  contentNow?: string | undefined;
  /** It is, or was sent as, a user's own lesson. */
  isOwn?: boolean | undefined;
  reason: Reason | 'sent';
}

/** The reason is worked out only for those on the page. */
interface Found extends Pick<RunLesson, 'id' | 'content'> {
  explain(): Promise<RunLesson>;
}

/** A block has one line that starts with a dash for each of its lessons, in order. */
function linesOf(block: Pick<Block, 'text' | 'bulletIds'> | undefined): { id: string; content: string }[] {
  const lines = block?.text.split('\n').filter((line) => line.startsWith('- ')) ?? [];
  return block?.bulletIds.map((id, at) => ({ id, content: lines[at]?.slice(2) ?? '' })) ?? [];
}

/** Goes through all the lessons that a reader may ask about for one run. */
class Lookup {
  readonly #parts: Parts;
  readonly #run: RunRecord;
  readonly #now: Chain;
  readonly #past: PastPlaybook | undefined;
  readonly #within: Scope;
  readonly #above: Chain | undefined;
  readonly #reasons: Reasons;
  /** Each under the id that it has now: an own lesson may since have been shared. */
  readonly #sent: Pick<RunLesson, 'id' | 'kind' | 'content' | 'isOwn'>[];

  constructor(parts: Parts, run: RunRecord, now: Chain, past: PastPlaybook | undefined, within: Scope) {
    [this.#parts, this.#run, this.#now, this.#past, this.#within] = [parts, run, now, past, within];
    const above = now.states.slice(0, within.length);
    this.#above = above.length > 0 ? new Chain(above.slice(0, -1), above.at(-1) as PlaybookState) : undefined;
    this.#reasons = new Reasons(run, past);
    const arrivals = [...(past?.later.values() ?? [])].flat().filter(({ before }) => before?.status !== 'active');
    const own = linesOf(run.ownLessons).map(({ id: ownId, content }) => {
      const id = ownId.slice(0, ownId.indexOf('/'));
      const shared = arrivals.find(({ proposalId }) => proposalId === id)?.after.id;
      return { id: shared ?? id, kind: shared ? ('lesson' as const) : ('proposal' as const), content, isOwn: true };
    });
    this.#sent = [...linesOf(run.block).map((line) => ({ ...line, kind: 'lesson' as const })), ...own];
  }

  async *all({ sent, includeOtherScopes }: RunLessonQuery): AsyncGenerator<Found[]> {
    if (sent !== false) yield this.#sent.map((line) => ({ ...line, explain: () => this.#explainSent(line) }));
    if (sent) return;
    const sentIds = new Set(this.#sent.map(({ id }) => id));
    for await (const page of this.#others(includeOtherScopes)) yield page.filter(({ id }) => !sentIds.has(id));
  }

  /** Those that came nearest to being sent are first. */
  async *#others(includeOtherScopes: boolean): AsyncGenerator<Found[]> {
    const { playbooks, proposals } = this.#parts;
    const places = new Map(this.#run.serving?.selection?.passedOver.map(({ hash }, at) => [hash, at]));
    const entries = this.#now.states.flatMap((state) => [...state.entries.values()].filter((each) => state.owns(each)));
    const shown = entries.filter((entry) => this.#maySee(entry));
    const placeOf = ({ id }: Entry): number => places.get(hashOf(id)) ?? -1;
    const scopes = this.#now.states.map(({ scope }) => scope).filter((scope) => isWithin(scope, this.#within));

    yield this.#lessons(shown.filter((entry) => placeOf(entry) >= 0).sort((a, b) => placeOf(a) - placeOf(b)));
    for (const scope of scopes) yield this.#proposals((await proposals.queued(scope)).reverse());
    const rest = shown.filter((entry) => placeOf(entry) < 0);
    yield this.#lessons(rest.reverse().sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt)));
    for (const scope of scopes) for await (const page of proposals.served(scope)) yield this.#proposals(page);
    if (!includeOtherScopes) return;

    for (const scope of await playbooks.scopes()) {
      if (!isWithin(scope, this.#within) || isWithin(this.#run.scope, scope)) continue;
      // Not through the cache, from which this would push the scopes that are being served.
      const { entries } = await playbooks.read(scope, 0);
      yield this.#lessons(entries.filter((entry) => entry.scope.length === scope.length));
      yield this.#proposals(await proposals.queued(scope));
      for await (const page of proposals.served(scope)) yield this.#proposals(page);
    }
  }

  /** What a scope above the reader's has withdrawn is no longer shared. */
  #maySee({ id, scope }: Entry): boolean {
    return isWithin(scope, this.#within) || !!this.#above?.isActive(id);
  }

  #lessons(entries: Entry[]): Found[] {
    return entries.map((entry) => {
      const { id, scope, content } = entry;
      const explain = async (): Promise<RunLesson> => {
        const { reason, rank, insteadId } = this.#reasons.ofLesson(entry);
        const instead = insteadId === undefined ? undefined : this.#now.find(insteadId);
        return {
          ...{ id, kind: 'lesson', scope, content, rank },
          reason: reason === 'retired' && (await this.#wasPruned(entry)) ? 'pruned' : reason,
          insteadId: instead && this.#maySee(instead) ? insteadId : undefined,
        };
      };
      return { id, content, explain };
    });
  }

  #proposals(filed: Filed[]): Found[] {
    return filed.flatMap(({ record }) => {
      const { id, scope, operation, status, teachings } = record;
      const content = contentOf(operation);
      if (content === undefined) return [];
      const isOwn = status === 'waiting' && teachings.some(({ isServed }) => isServed);
      const lesson = { id, kind: 'proposal' as const, scope, content, isOwn };
      return { id, content, explain: async () => ({ ...lesson, ...this.#reasons.ofProposal(record) }) };
    });
  }

  /** Only where that was its last change. For one that has changed since, `retired` has to do. */
  async #wasPruned({ id, scope, changedIn }: Entry): Promise<boolean> {
    if (this.#past?.later.has(id)) return false;
    const [revision] = await this.#parts.playbooks.history(scope, { after: changedIn - 1, limit: 1 });
    return revision?.changes.findLast(({ after }) => after.id === id)?.reason === prunedReason;
  }

  async #explainSent(line: Pick<RunLesson, 'id' | 'kind' | 'content' | 'isOwn'>): Promise<RunLesson> {
    const sent = { ...line, reason: 'sent' as const };
    if (line.kind === 'lesson') {
      const entry = this.#now.find(line.id);
      if (!entry || !this.#maySee(entry)) return sent;
      return {
        ...sent,
        scope: entry.scope,
        contentNow: escapeLine(entry.content) === line.content ? undefined : entry.content,
      };
    }
    const scopes = this.#now.states.map(({ scope }) => scope).filter((scope) => isWithin(scope, this.#within));
    const filed = await Promise.all(scopes.map((scope) => this.#parts.proposals.find(scope, line.id)));
    return { ...sent, scope: filed.find((each) => each?.record.status === 'waiting')?.record.scope };
  }
}

/** The lessons that a run was sent, and then all others with the reason that it was not. */
export async function explainLessons(parts: Parts, run: RunRecord, query: RunLessonQuery): Promise<RunLesson[]> {
  const now = await parts.cache.fresh(run.scope);
  const revisions = run.serving?.revisions;
  const past = revisions && (await playbookAt(parts.playbooks, now, revisions));
  const words = query.query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = ({ id, content }: Found): boolean => {
    const text = `${id} ${content}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const [pause, end] = [pacer(), query.offset + query.limit];
  let found: Found[] = [];
  for await (const page of new Lookup(parts, run, now, past, query.within).all(query)) {
    found = found.concat(page.filter(matches));
    if (found.length >= end) break;
    await pause();
  }
  return structuredClone(await Promise.all(found.slice(query.offset, end).map(({ explain }) => explain())));
}
