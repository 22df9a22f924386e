import { AceError } from '../errors.ts';
import type { Events } from '../events.ts';
import { pacer } from '../pacer.ts';
import { compare, profileOf } from '../playbook/compare.ts';
import type { Draft } from '../playbook/draft.ts';
import { isHarmful } from '../playbook/edits.ts';
import type { Gate } from '../playbook/merge.ts';
import { Refusal } from '../playbook/operations.ts';
import { isPersons } from '../playbook/state.ts';
import { fingerprintOf } from '../playbook/text.ts';
import type { Operation, Proposal, ProposalRecord, Rejected, Vote } from '../playbook/types.ts';
import { type Embeddings, embedderFailure } from '../search/embeddings.ts';
import { dot } from '../search/vectors.ts';
import type { Settings } from '../settings.ts';
import { quarantinedLessons } from '../stats/watch.ts';
import type { Documents } from '../store/documents.ts';
import type { Playbooks } from '../store/playbooks.ts';
import type { StoreDocument } from '../store/store.ts';
import { harmfulAmong, isVotedOut, votesAgainst } from './harmful.ts';
import { personsHolds, screenHolds } from './holds.ts';
import { isOutranked } from './own-lessons.ts';
import { contentOf, toProposal } from './proposal-record.ts';
import type { Filed, Proposals } from './proposals.ts';
import { maxProposals, ProposalQueue } from './queue.ts';
import type { Voice } from './teaching.ts';
import { type RunsVoice, supportNeededBy } from './voices.ts';

interface Parts {
  proposals: Proposals;
  documents: Documents;
  playbooks: Playbooks;
  embeddings: Embeddings | undefined;
  events: Events;
  settings: Pick<Settings, 'review' | 'redact' | 'minSupport' | 'similarityThreshold'>;
}

/** How many of the own lessons that share words with a new one are compared with it. */
export const nearLessons = 8;

/** Decides what part of one draft has to wait, and keeps the scope's proposals in step with it. */
export class Review {
  /** What was refused outside a merge. */
  readonly refused: Rejected[] = [];
  readonly #parts: Parts;
  readonly #draft: Draft;
  readonly #filed = new Map<string, Filed>();
  #queue: ProposalQueue | undefined;
  #quarantined: string[] = [];
  #vectors: ReadonlyMap<string, Float32Array> = new Map();

  constructor(parts: Parts, draft: Draft) {
    this.#parts = parts;
    this.#draft = draft;
  }

  /** The scope's proposals. Of users' own lessons, it holds only those that it has been asked for by id. */
  async open(ids: Iterable<string> = []): Promise<ProposalQueue> {
    const { proposals } = this.#parts;
    const { scope } = this.#draft;
    const found = this.#queue ? [] : await proposals.queued(scope);
    this.#queue ??= new ProposalQueue(this.#draft, (a, b) => this.#isSameLesson(a, b));
    const load = (filed: Filed | undefined): void => {
      if (!filed) return;
      this.#filed.set(filed.record.id, filed);
      this.#queue?.load(filed.record);
    };
    found.forEach(load);
    const unread = [...new Set(ids)].filter((id) => !this.#filed.has(id));
    for (const filed of await Promise.all(unread.map((id) => proposals.find(scope, id)))) load(filed);
    return this.#queue;
  }

  /** For operations with these texts. Without a voice they need no support. `ids` are proposals that they may repeat. */
  async gate(lessons: string[], voice?: RunsVoice, ids: string[] = []): Promise<Gate> {
    const draft = this.#draft;
    const queue = await this.#openFor(lessons, voice, ids);
    const terms = new Map<string | undefined, Pick<Voice, 'flags' | 'isServable'>>();
    for (const lesson of voice ? lessons : []) {
      const isServable = voice?.isServable && !(await isOutranked(draft, lesson));
      terms.set(lesson, { flags: (await voice?.holdsFor(lesson)) ?? [], isServable });
    }
    return (operation, provenance) => {
      const { flags: held = [], isServable } = terms.get(contentOf(operation)) ?? {};
      const flags = [...this.#holdsFor(operation, voice), ...(voice?.flags ?? []), ...held];
      return queue.admit(operation, provenance, { supportNeeded: 0, ...voice, flags, isServable });
    };
  }

  /** Votes are learned too, so a retirement by votes waits where a learned one would. */
  async retireHarmful(ids: string[]): Promise<void> {
    const draft = this.#draft;
    await this.#reinstate();
    for (const { entry, reason, isDisputed } of harmfulAmong(draft, ids)) {
      const operation: Operation = { type: 'retire', id: entry.id, reason };
      const flags = [...this.#holdsFor(operation), ...(isDisputed ? ['one user keeps voting against it'] : [])];
      const votes = votesAgainst(draft, entry, await this.#parts.playbooks.votes(draft.scope, { bulletId: entry.id }));
      const queue = await this.open();
      const admit = (vote?: Vote): ReturnType<Gate> => {
        const userKey = vote?.userKey ?? (vote?.ballot.startsWith('voter:') ? vote.ballot : undefined);
        const supportNeeded = userKey ? supportNeededBy(this.#parts.settings) : 0;
        const runIds = vote?.runId === undefined ? [] : [vote.runId];
        return queue.admit(operation, { runIds }, { userKey, supportNeeded, flags });
      };
      // Imported votes have no voters.
      if (this.passes(operation, () => (votes.length > 0 ? votes : [undefined]).some(admit))) {
        draft.change('retire', { ...draft.writable(entry), status: 'retired' }, { reason, byCode: true });
        for (const { id, status, operation: other } of queue.records) {
          if (status === 'waiting' && other.type === 'retire' && other.id === entry.id) queue.remove(id);
        }
      }
    }
  }

  /** Whether the operation may be applied now. A refusal is reported with the commit. */
  passes(operation: Operation, admit: () => unknown): boolean {
    try {
      return !!admit();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refused.push(error.of(operation));
      return false;
    }
  }

  documents(): Promise<StoreDocument[]> {
    const { scope, baseVersion } = this.#draft;
    const changes = [...(this.#queue?.changed ?? [])].map(([id, after]) => ({
      id,
      before: this.#filed.get(id),
      after,
    }));
    return this.#parts.proposals.documentsFor(scope, baseVersion + 1, changes);
  }

  /** Once the draft is committed: emits the new proposals that need a person, and gives all that were taught. */
  announce(): Proposal[] {
    const { events } = this.#parts;
    const { scope, context } = this.#draft;
    const taught = [...(this.#queue?.changed.values() ?? [])].filter(
      (record): record is ProposalRecord => record?.status === 'waiting' && record.updatedAt === context.now,
    );
    const proposed = taught.map((record) => toProposal(this.#draft, record));
    for (const proposal of proposed) {
      if (!this.#filed.has(proposal.id) && !proposal.isServed) events.emit('proposal', proposal);
    }
    for (const { teaching, reason } of this.#queue?.dropped ?? []) {
      events.emit('rejected', { operation: teaching.operation, reason, scope, runIds: teaching.runIds });
    }
    if (this.#queue?.isFull) {
      const message = `A scope has ${maxProposals} proposals waiting, so some are dropped unread. Approve or reject some.`;
      events.report(new AceError('limit-exceeded', message));
    }
    return proposed;
  }

  /** What votes have retired comes back once enough of them are withdrawn. */
  async #reinstate(): Promise<void> {
    const draft = this.#draft;
    for (const id of new Set(draft.withdrawnVotes.map(({ bulletId }) => bulletId))) {
      const [entry, local] = [draft.find(id), draft.local(id)];
      if (!entry || local?.status !== 'retired' || isPersons(local) || isHarmful(draft.standing(entry))) continue;
      const [revision] = await this.#parts.playbooks.history(draft.scope, { after: local.changedIn - 1, limit: 1 });
      if (!revision?.changes.some(({ after, reason }) => after.id === id && isVotedOut(reason))) continue;
      draft.change(
        'restore',
        { ...local, status: 'active' },
        { reason: 'votes against it were withdrawn', byCode: true },
      );
    }
  }

  async #openFor(lessons: string[], voice: Voice | undefined, ids: string[]): Promise<ProposalQueue> {
    const { proposals, documents, playbooks, embeddings, events } = this.#parts;
    const draft = this.#draft;
    const { scope } = draft;
    const wanted = [...ids];
    if (await proposals.news(scope)) {
      if (voice?.userKey) wanted.push(...(await proposals.ownOf(voice.userKey, scope)).map(({ id }) => id));
      for (const lesson of lessons) wanted.push(...(await proposals.near(scope, lesson, nearLessons)));
    }
    const queue = await this.open(wanted);
    if (lessons.length === 0) return queue;
    // It works out the bullets' profiles, which would otherwise hold the event loop in the gate.
    const pause = pacer();
    for (const state of draft.states) await state.words.catchUp(pause);
    this.#quarantined = await quarantinedLessons(documents, playbooks, scope);
    const wordings = queue.records.flatMap(({ teachings }) =>
      teachings.flatMap((each) => contentOf(each.operation) ?? []),
    );
    const held = [...new Set([...wordings, ...this.#quarantined])];
    if (embeddings && held.length > 0) {
      await embeddings.vectorsOfTexts([...held, ...lessons]).then(
        (vectors) => (this.#vectors = vectors),
        (error: unknown) => events.report(embedderFailure(error)),
      );
    }
    return queue;
  }

  #holdsFor(operation: Operation, voice?: Voice): string[] {
    const content = contentOf(operation);
    const isQuarantined = content !== undefined && this.#quarantined.some((text) => this.#isSameLesson(text, content));
    return [
      ...screenHolds(operation, this.#parts.settings, voice?.testimony?.trusted),
      ...(isQuarantined ? ['it was rolled back after scores fell'] : []),
      ...personsHolds(this.#draft, operation),
    ];
  }

  #isSameLesson(a: string, b: string): boolean {
    if (fingerprintOf(a) === fingerprintOf(b)) return true;
    const [first, second] = [this.#vectors.get(a), this.#vectors.get(b)];
    const threshold = this.#parts.settings.similarityThreshold;
    const similarity = first && second ? dot(first, second) : -1;
    return similarity >= threshold && compare(profileOf(a), profileOf(b), similarity, threshold) === 'duplicate';
  }
}
