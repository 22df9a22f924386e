import type { PlaybookState } from './state.ts';
import type { Bullet, Conflict, Entry, Scope } from './types.ts';

type Counts = Pick<Bullet, 'helpful' | 'harmful'>;

/** From -1 to 1, and near 0 while there are few votes. */
export function effectiveness({ helpful, harmful }: Counts): number {
  return (helpful - harmful) / (helpful + harmful + 1);
}

export const byPosition = (a: Entry, b: Entry): number => a.position - b.position;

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

  /** The active bullets in the order of the block: the root's first. */
  visible(): Entry[] {
    const inherited = this.ancestors.flatMap((state) =>
      [...state.active.values()].filter(({ id }) => this.isActive(id)).sort(byPosition),
    );
    return [...inherited, ...this.ownActive()];
  }

  /** The bullet that now stands for this one, after any combining. */
  survivorOf(entry: Entry): Entry {
    const next = entry.status === 'retired' && entry.supersededBy ? this.find(entry.supersededBy) : undefined;
    return next?.combined.includes(entry.id) ? this.survivorOf(next) : entry;
  }

  /** Sums are worked out rather than stored, so that a rollback or a replaced vote never counts twice. */
  counts(entry: Entry): Counts {
    const parts: Counts[] = this.#layers(entry.id);
    for (const id of entry.combined) {
      const part = this.find(id);
      if (part?.status === 'retired' && part.supersededBy === entry.id) parts.push(this.counts(part));
    }
    return {
      helpful: parts.reduce((sum, part) => sum + part.helpful, 0),
      harmful: parts.reduce((sum, part) => sum + part.harmful, 0),
    };
  }

  /** The votes that refinement judges by. For an inherited bullet, those are this scope's alone. */
  standing(entry: Entry): Counts {
    const local = this.local(entry.id);
    const { helpful = 0, harmful = 0 } = (this.state.owns(entry) ? this.counts(entry) : local) ?? {};
    return { helpful, harmful: Math.max(0, harmful - (local?.forgiven ?? 0)) };
  }

  /** A copy that the caller is free to change. */
  bullet(entry: Entry): Bullet {
    return {
      id: entry.id,
      scope: [...entry.scope],
      section: entry.section,
      content: entry.content,
      ...this.counts(entry),
      status: this.isActive(entry.id) ? 'active' : 'retired',
      origin: entry.origin,
      locked: entry.locked,
      sources: [...entry.sources],
      ...(entry.supersededBy && { supersededBy: entry.supersededBy }),
      metadata: JSON.parse(JSON.stringify(entry.metadata)),
      createdAt: entry.createdAt,
      updatedAt: entry.updatedAt,
    };
  }

  conflicts(): Conflict[] {
    return [...this.state.index.conflicted]
      .flatMap((id) => (this.isActive(id) && this.local(id)) || [])
      .sort(byPosition)
      .flatMap((newer) =>
        newer.conflictsWith
          .flatMap((id) => (this.isActive(id) && this.find(id)) || [])
          .map((older) => ({ older: this.bullet(older), newer: this.bullet(newer) })),
      );
  }

  #layers(id: string): Entry[] {
    return [...this.ancestors.map((state) => state.entries.get(id)), this.local(id)].filter((entry) => !!entry);
  }
}
