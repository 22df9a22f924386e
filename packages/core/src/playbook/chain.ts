import { seenOf, seenOfConflict } from './seen.ts';
import { entryFingerprint, isPersons, type PlaybookState } from './state.ts';
import type { Bullet, Conflict, Entry, Scope } from './types.ts';

type Counts = Pick<Bullet, 'helpful' | 'harmful' | 'forgiven'>;

/** With only the harmful votes that still count against it. */
export function lessForgiven<Voted extends Counts>(voted: Voted): Voted {
  return voted.forgiven
    ? { ...voted, harmful: Math.max(0, voted.harmful - voted.forgiven), forgiven: undefined }
    : voted;
}

/** From -1 to 1, and near 0 while there are few votes. */
export function effectiveness(counts: Counts): number {
  const { helpful, harmful } = lessForgiven(counts);
  return (helpful - harmful) / (helpful + harmful + 1);
}

/** A rewrite cannot reach the notes that scopes below keep on the bullet, so their votes are forgiven on reading. */
export function upToDate(note: Entry, { rewrittenIn }: Entry): Entry {
  return (note.rewrittenIn ?? 0) < (rewrittenIn ?? 0) ? { ...note, forgiven: note.harmful, rewrittenIn } : note;
}

export const byPosition = (a: Entry, b: Entry): number => a.position - b.position;

/**
 * A scope above may gain a text that one below already has, and the writer of the one cannot change the other. The
 * first is kept, or else the locked one. Within one scope the writer has compared fingerprints, which are slow to make.
 */
function withoutRepeats(entries: Entry[]): Entry[] {
  const isOneScope = entries[0]?.scope.length === entries.at(-1)?.scope.length;
  const byText = new Map<string, Entry>();
  for (const entry of entries) {
    const text = isOneScope ? entry.content : entryFingerprint(entry);
    const first = byText.get(text);
    if (!first || (entry.locked && !first.locked)) byText.set(text, entry);
  }
  return [...byText.values()];
}

/** What a scope sees: its own playbook and those above it. */
export class Chain {
  /** The root first. */
  readonly ancestors: readonly PlaybookState[];
  readonly state: PlaybookState;

  constructor(ancestors: readonly PlaybookState[], state: PlaybookState) {
    this.ancestors = ancestors;
    this.state = state;
  }

  get scope(): Scope {
    return this.state.scope;
  }

  /** The root's first, and this scope's last. */
  get states(): PlaybookState[] {
    return [...this.ancestors, this.state];
  }

  /** What this scope itself stores under the id. */
  local(id: string): Entry | undefined {
    return this.state.entries.get(id);
  }

  protected locals(among: 'entries' | 'active'): Iterable<Entry> {
    return this.state[among].values();
  }

  /** The entry that holds the text, wherever in the chain it is. */
  find(id: string): Entry | undefined {
    return this.#layers(id)[0];
  }

  isActive(id: string): boolean {
    const layers = this.#layers(id);
    // Locking a bullet overrules the scopes below that have retired it.
    if (layers[0]?.locked) return layers[0].status === 'active';
    return layers.length > 0 && layers.every((entry) => entry.status === 'active');
  }

  /** This scope's own bullets, in order of arrival. */
  own(): Entry[] {
    return [...this.locals('entries')].filter((entry) => this.state.owns(entry)).sort(byPosition);
  }

  ownActive(): Entry[] {
    return [...this.locals('active')].sort(byPosition);
  }

  /** The active bullets in the order of the block: the root's first. Each text comes once. */
  visible(): Entry[] {
    const inherited = this.ancestors.flatMap((state) =>
      [...state.active.values()].filter(({ id }) => this.isActive(id)).sort(byPosition),
    );
    return withoutRepeats([...inherited, ...this.ownActive()]);
  }

  /** The bullet that now stands for this one, after any combining. */
  survivorOf(entry: Entry): Entry {
    const next = entry.status === 'retired' && entry.supersededBy ? this.find(entry.supersededBy) : undefined;
    return next?.combined.includes(entry.id) ? this.survivorOf(next) : entry;
  }

  /** Sums are worked out rather than stored, so that a rollback or a replaced vote never counts twice. */
  counts(entry: Entry): Counts {
    const layers = this.#layers(entry.id);
    const parts: Counts[] = layers.map((layer) => upToDate(layer, layers[0] as Entry));
    for (const id of entry.combined) {
      const part = this.find(id);
      if (part?.status === 'retired' && part.supersededBy === entry.id) parts.push(this.counts(part));
    }
    const sumOf = (count: keyof Counts): number => parts.reduce((sum, part) => sum + (part[count] ?? 0), 0);
    const [harmful, forgiven] = [sumOf('harmful'), sumOf('forgiven')];
    return {
      helpful: sumOf('helpful'),
      harmful,
      ...(harmful > 0 && forgiven > 0 && { forgiven: Math.min(harmful, forgiven) }),
    };
  }

  /** The votes that refinement judges by. For an inherited bullet, those are this scope's alone. */
  standing(entry: Entry): Counts {
    const local = this.local(entry.id);
    const counts = this.state.owns(entry) ? this.counts(entry) : local && upToDate(local, entry);
    const { helpful, harmful } = lessForgiven(counts ?? { helpful: 0, harmful: 0 });
    return { helpful, harmful };
  }

  /** A copy that the caller is free to change. */
  bullet(entry: Entry): Bullet {
    const status = this.isActive(entry.id) ? 'active' : 'retired';
    return {
      id: entry.id,
      scope: [...entry.scope],
      section: entry.section,
      content: entry.content,
      ...this.counts(entry),
      status,
      origin: entry.origin,
      locked: entry.locked,
      byPerson: isPersons(entry),
      sources: [...entry.sources],
      ...(entry.supersededBy && { supersededBy: entry.supersededBy }),
      metadata: JSON.parse(JSON.stringify(entry.metadata)),
      createdAt: entry.createdAt,
      updatedAt: entry.updatedAt,
      seen: seenOf({ ...entry, status }),
    };
  }

  /** `among` are the newer bullets to look at. */
  conflicts(among: Iterable<string> = this.state.index.conflicted): Conflict[] {
    return [...among]
      .flatMap((id) => (this.isActive(id) && this.local(id)) || [])
      .sort(byPosition)
      .flatMap((newer) =>
        newer.conflictsWith
          .flatMap((id) => (this.isActive(id) && this.find(id)) || [])
          .map((older) => ({ older: this.bullet(older), newer: this.bullet(newer) })),
      )
      .map((pair) => ({ ...pair, scope: [...this.scope], seen: seenOfConflict(pair.older.seen, pair.newer.seen) }));
  }

  #layers(id: string): Entry[] {
    return [...this.ancestors.map((state) => state.entries.get(id)), this.local(id)].filter((entry) => !!entry);
  }
}
