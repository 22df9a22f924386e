import { defaultSection } from '../playbook/render.ts';
import { fingerprintOf, hashOf } from '../playbook/text.ts';
import type { BulletVersion, Change, Revision, Wording } from '../playbook/types.ts';
import { wordsAddedTo } from '../review/likeness.ts';
import { carriesOver } from '../safety/terms.ts';
import { withoutCases } from '../search/exceptions.ts';

/** What is to be forgotten in one scope. */
export interface Forgetting {
  /** Everything that was learned here, whichever run taught it. */
  isTotal?: boolean;
  runIds: ReadonlySet<string>;
  /** By bullet: the words in which runs that stay have taught it. */
  wordings: ReadonlyMap<string, Wording[]>;
  /** The bullets that are a person's work. */
  personsIds: ReadonlySet<string>;
  /** From the scopes below: each text that goes, with the earlier text that takes its place, if there is one. */
  textsBelow: ReadonlyMap<string, string | undefined>;
  /** From the scopes below: the inputs that go from bullets' contexts and exceptions. */
  inputsBelow: ReadonlySet<string>;
  /** The bullets below that have held those texts. */
  touchedBelow: ReadonlySet<string>;
  /** Bullets of the scopes above that are erased. */
  erasedAbove: ReadonlySet<string>;
}

const fields = ['content', 'section', 'metadata'] as const;
type Field = (typeof fields)[number];
/** For a bullet that stays though its first version goes. */
const blanks = { content: undefined, section: defaultSection, metadata: {} };

/** A paraphrase has a few words of its own. More may be another rule, which nobody has confirmed. */
const maxAddedWords = 2;

const keyOf = (version: BulletVersion, field: Field): string => JSON.stringify([version.id, field, version[field]]);

/** Follows a scope's history to find the text that descends from some runs. What they only repeated does not. */
export class Lineage {
  /** Bullets whose first text descends from them. */
  readonly erasedIds = new Set<string>();
  /** Bullets that have held such a text at any time. */
  readonly touchedIds = new Set<string>();
  /** As `Forgetting` wants them, for the scopes above. */
  readonly texts = new Map<string, string | undefined>();
  /** Bullets that were last retired by these runs, or in favour of what goes. */
  readonly displacedIds = new Set<string>();
  /** The bullets whose text these runs wrote, whatever becomes of it. */
  readonly writtenIds = new Set<string>();
  /** The inputs that these runs lent to bullets, and the bullets that have held one. */
  readonly inputs: ReadonlySet<string>;
  readonly trimmedIds = new Set<string>();
  readonly #forgetting: Forgetting;
  /** The changes whose words are now those of other runs. */
  readonly #heirs = new Map<Change, Wording>();
  readonly #inherited = new Set<string>();
  /** Bullets that lose a text with nothing in its place. */
  readonly #reverted = new Set<string>();
  /** For each value that goes, the one that the field had before. */
  readonly #replacements = new Map<string, unknown>();

  constructor(history: Revision[], forgetting: Forgetting) {
    this.#forgetting = forgetting;
    const changes = history.flatMap(({ source, changes }) => changes.map((change) => ({ source, change })));
    const lent = changes
      .flatMap(({ change }) => change.inputs ?? [])
      .filter(({ runId }) => forgetting.runIds.has(runId));
    this.inputs = new Set([...forgetting.inputsBelow, ...lent.map(({ text }) => text)]);
    for (const { after } of changes.map(({ change }) => change)) {
      if (withoutCases(after.metadata, this.inputs) !== after.metadata) this.trimmedIds.add(after.id);
    }
    for (const { source, change } of changes) this.#follow(change, source);
    for (const { change } of changes) this.#followStatus(change);
  }

  /** The same record when nothing in it goes. */
  scrub<Version extends BulletVersion>(version: Version): Version {
    const scrubbed = this.#scrubText(version);
    const metadata = withoutCases(scrubbed.metadata, this.inputs);
    return metadata === scrubbed.metadata ? scrubbed : { ...scrubbed, metadata };
  }

  #scrubText<Version extends BulletVersion>(version: Version): Version {
    const stays = (id: string | undefined): boolean => id === undefined || !this.isErased(id);
    const gone = this.touchedIds.has(version.id) ? fields.filter((field) => this.#goes(version, field)) : [];
    const { supersededBy, combined, conflictsWith } = version;
    if (gone.length === 0 && [supersededBy, ...combined, ...conflictsWith].every(stays)) return version;
    return {
      ...version,
      ...Object.fromEntries(
        gone.map((field) => [field, this.#replacements.get(keyOf(version, field)) ?? blanks[field]]),
      ),
      supersededBy: stays(supersededBy) ? supersededBy : undefined,
      combined: combined.filter(stays),
      conflictsWith: conflictsWith.filter(stays),
    };
  }

  scrubRevision(revision: Revision): Revision {
    const others = (runIds: string[]): string[] => runIds.filter((id) => !this.#forgetting.runIds.has(id));
    const changes = revision.changes
      .filter(({ after }) => !this.isErased(after.id))
      .map((change): Change => {
        const { before, after, runIds, inputs } = change;
        // A reason may quote the run, or name the bullet that this one made way for or was in conflict with.
        const named = [after.id, after.supersededBy, ...(before?.conflictsWith ?? [])];
        const mayQuote =
          this.#isTheirs(change) || named.some((id) => id && (this.touchedIds.has(id) || this.isErased(id)));
        return {
          ...change,
          ...(mayQuote && change.reason !== 'promoted' && { reason: undefined }),
          ...(runIds && { runIds: this.#heirs.get(change)?.runIds ?? others(runIds) }),
          ...(inputs && { inputs: inputs.filter(({ text }) => !this.inputs.has(text)) }),
          ...(before && { before: this.scrub(before) }),
          after: this.scrub(after),
        };
      });
    return { ...revision, runIds: others(revision.runIds), changes };
  }

  isErased(id: string): boolean {
    return this.erasedIds.has(id) || this.#forgetting.erasedAbove.has(id);
  }

  /** Whether other runs' words have taken the place of this version's text. */
  isReworded(version: BulletVersion): boolean {
    return this.#inherited.has(keyOf(version, 'content'));
  }

  #isTheirs({ runIds }: Change): boolean {
    return !!runIds?.some((id) => this.#forgetting.isTotal || this.#forgetting.runIds.has(id));
  }

  #goes(version: BulletVersion, field: Field): boolean {
    return this.#replacements.has(keyOf(version, field));
  }

  #follow(change: Change, source: Revision['source']): void {
    const { type, before, after } = change;
    const { isTotal, textsBelow, touchedBelow } = this.#forgetting;
    // A scope's note on an inherited bullet has no text.
    if (after.content === '' || type === 'rollback') return;

    // Only this scope's own history can say so: a scope below can write any text and any reason.
    const isPromotion = change.promotedFrom !== undefined && touchedBelow.has(change.promotedFrom);
    if (isPromotion && textsBelow.has(after.content)) {
      this.#replace(after, 'content', textsBelow.get(after.content));
      return;
    }
    const isLearned = source === 'learned' || source === 'trained' || (!before && after.origin === 'learned');
    const isTaught = this.#isTheirs(change) || (isLearned && !!isTotal);
    // A person has typed the very text that was learned.
    if (
      change.approved === 'reworded' &&
      !wrote(change, 'content') &&
      this.#replacements.delete(keyOf(after, 'content'))
    ) {
      this.texts.delete(after.content);
      this.#reverted.delete(after.id);
      this.#stand(after);
    }
    for (const field of fields.filter((each) => wrote(change, each))) {
      const earlier = before && this.scrub(before)[field];
      // Going back to the earlier text by hand owes the runs nothing.
      if (JSON.stringify(earlier) === JSON.stringify(after[field]) || source === 'withdrawn') continue;
      if (field === 'content') this.#followText(change, earlier as string | undefined, { isLearned, isTaught });
      else if (isTaught && !(field === 'section' && this.#heirs.has(change))) this.#replace(after, field, earlier);
    }
  }

  #followText(change: Change, earlier: string | undefined, how: { isLearned: boolean; isTaught: boolean }): void {
    const { before, after, approved } = change;
    const follows = !!before && this.#goes(before, 'content');
    const tookIn = after.combined.some((id) => !before?.combined.includes(id) && this.touchedIds.has(id));
    const isTouchedUp = follows && fingerprintOf(before.content) === fingerprintOf(after.content);
    const isTyped = approved === 'reworded' || (!how.isLearned && !how.isTaught && !isTouchedUp);
    const isDerived =
      tookIn ||
      isTouchedUp ||
      (follows && carriesOver(after.content, before.content, earlier ?? '', { namesOnly: this.isReworded(before) }));
    if (isTyped || !(how.isTaught || isDerived)) {
      this.#stand(after);
      return;
    }

    this.writtenIds.add(after.id);
    const wordings = this.#forgetting.wordings.get(after.id)?.filter(({ of }) => of === hashOf(after.content)) ?? [];
    const heir = this.#heirAmong(wordings, after);
    if (!heir) {
      this.#reverted.add(after.id);
      this.#replace(after, 'content', earlier);
      return;
    }
    this.#heirs.set(change, heir);
    if (heir.content !== after.content) {
      this.#replace(after, 'content', heir.content);
      this.#inherited.add(keyOf(after, 'content'));
    }
    this.#stand({ ...after, content: heir.content });
  }

  /** The wording that the text, and other users' wordings, bear out best. A person's approval covers no new word. */
  #heirAmong(wordings: Wording[], { id, content }: BulletVersion): Wording | undefined {
    const addedBy = (wording: Wording): number => {
      const others = wordings.filter(({ userKey }) => userKey !== wording.userKey).map((other) => other.content);
      return wording.content === content
        ? -1
        : wording.userKey
          ? wordsAddedTo([content, ...others], wording.content)
          : 0;
    };
    const [best] = wordings.map((wording) => ({ wording, added: addedBy(wording) })).sort((a, b) => a.added - b.added);
    return best && best.added <= (this.#forgetting.personsIds.has(id) ? 0 : maxAddedWords) ? best.wording : undefined;
  }

  /** A text that stays keeps its bullet, and takes the place of the earlier ones that go. */
  #stand({ id, content }: BulletVersion): void {
    if (!this.erasedIds.delete(id)) return;
    for (const [key, replacement] of this.#replacements) {
      if (replacement === undefined && key.startsWith(`${JSON.stringify([id, 'content']).slice(0, -1)},`)) {
        this.#replacements.set(key, content);
      }
    }
  }

  #replace(version: BulletVersion, field: Field, earlier: unknown): void {
    if (field === 'metadata' && JSON.stringify(version.metadata) === '{}' && earlier === undefined) return;
    if (field === 'section' && version.section === defaultSection && earlier === undefined) return;
    this.#replacements.set(keyOf(version, field), earlier);
    this.touchedIds.add(version.id);
    if (field !== 'content') return;
    this.texts.set(version.content, earlier as string | undefined);
    if (earlier === undefined) this.erasedIds.add(version.id);
  }

  #followStatus(change: Change): void {
    const { before, after } = change;
    if (before?.status === after.status) return;
    const successor = after.status === 'retired' ? after.supersededBy : undefined;
    const lostSuccessor = successor && (this.isErased(successor) || (change.runIds && this.#reverted.has(successor)));
    const isTheirs =
      this.#isTheirs(change) &&
      !change.approved &&
      !(successor && this.writtenIds.has(successor) && !this.#reverted.has(successor));
    if (after.status === 'retired' && (isTheirs || lostSuccessor)) this.displacedIds.add(after.id);
    else this.displacedIds.delete(after.id);
  }
}

function wrote({ before, after }: Change, field: Field): boolean {
  return !before || JSON.stringify(before[field]) !== JSON.stringify(after[field]);
}
