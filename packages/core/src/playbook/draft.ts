import { Chain, lessForgiven, upToDate } from './chain.ts';
import { headingTokens } from './render.ts';
import { entryTokens, isPersons, keepDerived, PlaybookState, type Size } from './state.ts';
import { fingerprintOf, hashOf } from './text.ts';
import type { BulletVersion, Change, Entry, Revision, Vote, Wording } from './types.ts';

export interface Rules {
  maxPlaybookTokens: number;
  maxBullets: number;
  similarityThreshold: number;
  /** When given, no other section can be made. */
  sections?: string[] | undefined;
}

export interface DraftContext extends Pick<Revision, 'drop' | 'by' | 'approval' | 'undid'> {
  rules: Rules;
  source: Revision['source'];
  runIds: string[];
  now: string;
  /** The first of the numbers reserved for new ids. */
  firstNumber: number;
  /** What the ledger holds for the ballots that the delta uses. */
  priorVotes: Vote[];
}

const maxSources = 50;
const maxOverruled = 20;
const voteKey = (vote: Pick<Vote, 'bulletId' | 'ballot'>): string => `${vote.bulletId} ${vote.ballot}`;

function versionOf(entry: Entry): BulletVersion {
  const { helpful, harmful, sources, backers, forgiven, changedIn, rewrittenIn, editedIn, ...rest } = entry;
  const { byPerson, isTyped, overruled, importedAs, comparedBy, trial, measure, ...version } = rest;
  return version;
}

export const lessonHashOf = (content: string): number => hashOf(fingerprintOf(content));

/** Changes laid over a chain, which stays as it is. */
export class Draft extends Chain {
  readonly context: DraftContext;
  readonly baseVersion: number;
  readonly baseRevision: number;
  readonly changes: Change[] = [];
  readonly written: PlaybookState;
  readonly votes = new Map<string, Vote>();
  readonly withdrawnVotes: Vote[] = [];
  /** For each run, the proposals that it taught. */
  readonly credits = new Map<string, string[]>();
  /** Other words for the bullet that reads as `repeated`. */
  readonly wordings: (Omit<Wording, 'of'> & { repeated: string })[] = [];
  readonly #ledger: Map<string, Vote>;
  readonly #replaced: PlaybookState;
  readonly #latestChanges = new Map<string, Change>();
  #nextNumber: number;

  constructor(chain: Chain, context: DraftContext) {
    super(chain.ancestors, chain.state);
    this.context = context;
    this.baseVersion = chain.state.version;
    this.baseRevision = chain.state.revision;
    this.written = new PlaybookState(chain.scope);
    this.#replaced = new PlaybookState(chain.scope);
    this.#ledger = new Map(context.priorVotes.map((vote) => [voteKey(vote), vote]));
    this.#nextNumber = context.firstNumber;
  }

  /** Whether a model proposed these changes. */
  get isLearned(): boolean {
    return this.context.source === 'learned' || this.context.source === 'trained';
  }

  /** Whether a person has asked for these changes, by hand or through the app's code. */
  get isByPerson(): boolean {
    const { source, drop } = this.context;
    return ['written', 'imported', 'refined'].includes(source) || (source === 'rollback' && !drop);
  }

  override local(id: string): Entry | undefined {
    return this.written.entries.get(id) ?? super.local(id);
  }

  protected override *locals(among: 'entries' | 'active'): Iterable<Entry> {
    for (const entry of super.locals(among)) if (!this.written.entries.has(entry.id)) yield entry;
    yield* this.written[among].values();
  }

  size(of: 'size' | 'personsSize' = 'size'): Size {
    const [base, added, removed] = [this.state.index[of], this.written.index[of], this.#replaced.index[of]];
    return {
      bullets: base.bullets + added.bullets - removed.bullets,
      tokens: headingTokens + base.tokens + added.tokens - removed.tokens,
    };
  }

  fits({ bullets, tokens }: Size): boolean {
    return bullets <= this.context.rules.maxBullets && tokens <= this.context.rules.maxPlaybookTokens;
  }

  /** Whether pruning could make room for the entry, given that a person's bullets are never pruned. */
  hasRoomFor(entry: Entry): boolean {
    const { bullets, tokens } = this.size('personsSize');
    const current = this.local(entry.id);
    const isCounted = current?.status === 'active' && isPersons(current);
    return this.fits({
      bullets: bullets + (isCounted ? 0 : 1),
      tokens: tokens + entryTokens(entry) - (isCounted ? entryTokens(current) : 0),
    });
  }

  /** Whether pruning would have to go deep to make room. A flood of adds can empty a playbook as surely as retiring. */
  isFloodedBy(entry: Entry): boolean {
    const { bullets, tokens } = this.size();
    const { maxBullets, maxPlaybookTokens } = this.context.rules;
    const current = this.isActive(entry.id) ? this.local(entry.id) : undefined;
    return !this.fits({
      bullets: bullets + (current ? 0 : 1) - Math.max(8, maxBullets / 10),
      tokens:
        tokens + entryTokens(entry) - (current ? entryTokens(current) : 0) - Math.max(200, maxPlaybookTokens / 10),
    });
  }

  nextPosition(): number {
    return Math.max(this.state.index.lastPosition, this.written.index.lastPosition) + 1;
  }

  /** Makes an entry without adding it. */
  create(fields: Pick<Entry, 'section' | 'content' | 'origin'> & Partial<Entry>): Entry {
    return {
      id: fields.id ?? this.nextId(fields.section),
      scope: this.scope,
      status: 'active',
      locked: false,
      metadata: {},
      createdAt: this.context.now,
      updatedAt: this.context.now,
      position: this.nextPosition(),
      combined: [],
      conflictsWith: [],
      helpful: 0,
      harmful: 0,
      sources: [],
      changedIn: 0,
      editedIn: 0,
      ...fields,
    };
  }

  nextId(section: string): string {
    const slug = /[a-z]{3,10}/.exec(section.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase())?.[0] ?? 'lesson';
    return `${slug}-${String(this.#nextNumber++).padStart(5, '0')}`;
  }

  /** What this scope may write for the bullet: the bullet itself, or its note on an inherited one. */
  writable(entry: Entry): Entry {
    const { id, scope, section, origin } = entry;
    const local = this.local(id) ?? this.create({ id, scope, section, origin, content: '', position: 0 });
    return this.state.owns(entry) ? local : upToDate(local, entry);
  }

  /** Writes what revisions do not record: votes, sources and `comparedBy`. */
  put(entry: Entry): void {
    const base = this.state.entries.get(entry.id);
    if (base && !this.written.entries.has(entry.id)) this.#replaced.put(base);
    keepDerived(this.local(entry.id), entry);
    this.written.put(entry);
  }

  /** Writes a change of content or status, and records it. `byCode` marks what refinement decided. */
  change(
    type: Change['type'],
    next: Entry,
    details: { reason?: string | undefined; byCode?: boolean; byPerson?: boolean | undefined } = {},
  ): Entry {
    const known = this.find(next.id);
    const before = known && this.writable(known);
    const revision = this.baseRevision + 1;
    const isPersonsAct = this.isByPerson && !details.byCode && type !== 'keep';
    const entry: Entry = {
      ...next,
      byPerson: details.byPerson ?? (isPersonsAct || (!!before && isPersons(before))),
      updatedAt: before ? this.context.now : next.updatedAt,
      changedIn: revision,
      editedIn: this.isLearned || details.byCode ? next.editedIn : revision,
    };
    if (before && before.content !== next.content) {
      entry.rewrittenIn = revision;
      entry.backers = [];
      entry.trial = undefined;
      entry.isTyped = (isPersonsAct && type !== 'rollback') || undefined;
      if (isPersonsAct && before.sources.length > 0)
        entry.overruled = [...(before.overruled ?? []), lessonHashOf(before.content)].slice(-maxOverruled);
    }
    // The votes that got a rule corrected must not then retire the correction.
    const isFreshStart =
      before &&
      (before.content !== next.content || (before.status === 'retired' && next.status === 'active' && !this.isLearned));
    if (isFreshStart) {
      const counts = this.state.owns(entry) ? this.counts(before) : before;
      entry.forgiven = (before.forgiven ?? 0) + lessForgiven(counts).harmful;
    }
    keepDerived(next, entry);
    this.put(entry);
    const change: Change = {
      type,
      ...(details.reason && { reason: details.reason }),
      ...(before && { before: versionOf(before) }),
      after: versionOf(entry),
    };
    this.changes.push(change);
    this.#latestChanges.set(entry.id, change);
    return entry;
  }

  /** Completes the latest change to a bullet. */
  amend(id: string, fields: Partial<BulletVersion>): void {
    const entry = { ...(this.local(id) as Entry), ...fields };
    this.put(entry);
    const change = this.#latestChanges.get(id);
    if (change) change.after = versionOf(entry);
  }

  withSources(entry: Entry, runIds: readonly string[]): Entry {
    return { ...entry, sources: [...new Set([...entry.sources, ...runIds])].slice(0, maxSources) };
  }

  /** Notes that these runs taught the bullet as it now reads. */
  back(id: string, runIds: readonly string[]): void {
    const entry = this.local(id);
    if (!entry || !this.state.owns(entry) || runIds.length === 0) return;
    const backers = entry.backers && [...new Set([...entry.backers, ...runIds])].slice(0, maxSources);
    this.put({ ...this.withSources(entry, runIds), ...(backers && { backers }) });
  }

  credit(runIds: readonly string[], proposalId: string): void {
    for (const runId of runIds) this.credits.set(runId, [...(this.credits.get(runId) ?? []), proposalId]);
  }

  castVote(given: Vote): void {
    const key = voteKey(given);
    const earlier = this.#ledger.get(key);
    const isRepeat = earlier?.vote === given.vote && earlier.runId !== given.runId;
    const vote = isRepeat ? { ...given, repeats: (earlier.repeats ?? 0) + 1 } : given;
    this.#tally(earlier, -1);
    this.#tally(vote, 1);
    this.#ledger.set(key, vote);
    this.votes.set(key, vote);
  }

  withdrawVote(vote: Vote): void {
    this.#tally(vote, -1);
    this.#ledger.delete(voteKey(vote));
    this.withdrawnVotes.push(vote);
  }

  #tally(vote: Vote | undefined, amount: 1 | -1): void {
    const target = vote && this.find(vote.bulletId);
    if (!target) return;
    const entry = this.writable(target);
    this.put({ ...entry, [vote.vote]: entry[vote.vote] + amount });
  }

  /** An erasure changes the playbook without a change to show for it, so it asks for a revision regardless. */
  toRevision(regardless = false): Revision | undefined {
    if (this.changes.length === 0 && !regardless) return undefined;
    const { source, runIds, now, drop, by, approval, undid } = this.context;
    return {
      scope: this.scope,
      revision: this.baseRevision + 1,
      source,
      runIds,
      changes: this.changes,
      ...(drop && { drop }),
      ...(by && { by }),
      ...(approval && { approval }),
      ...(undid && { undid }),
      createdAt: now,
    };
  }
}
