import { digestOf } from '../digest.ts';
import { fileIdsOf } from '../formats/sync-file.ts';
import { fingerprintOf } from '../playbook/text.ts';
import type { BulletVersion, Metadata, Scope } from '../playbook/types.ts';
import { casesOf, withoutCases } from '../search/exceptions.ts';
import { detailsOf } from '../search/ranking.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import type { Playbooks } from '../store/playbooks.ts';
import type { Tombstones } from '../store/tombstones.ts';

interface Lesson {
  content: string;
  metadata?: Metadata | undefined;
}

/** What `forget` is about to take from one scope. */
interface Loss {
  erasedIds: ReadonlySet<string>;
  touchedIds: ReadonlySet<string>;
  trimmedIds: ReadonlySet<string>;
  scrub(version: BulletVersion): BulletVersion;
}

const keyOfText = (scope: Scope, text: string): string => digestOf('lesson text', scope, fingerprintOf(text));
/** Without a scope, it holds wherever in the file the lesson is moved. */
const keyOfId = (id: string, scope?: Scope): string => digestOf('lesson id', id, scope);

const textsOf = ({ content, metadata = {} }: Lesson): string[] =>
  [content, ...detailsOf({ metadata }), ...casesOf({ metadata })].filter((text) => !!text);

/** Leaves hashes of the lessons and texts that go, by which a file is kept from bringing them back. */
export async function buryLessons(
  { tombstones, playbooks, cache }: { tombstones: Tombstones; playbooks: Playbooks; cache: PlaybookCache },
  { scope, isTotal }: { scope: Scope; isTotal?: boolean | undefined },
  loss: Loss,
): Promise<void> {
  if (!isTotal && loss.touchedIds.size + loss.trimmedIds.size === 0) return;
  const history = await playbooks.history(scope, { after: 0 });
  const texts = history.flatMap(({ changes }) =>
    changes.flatMap(({ after }) => {
      const left = isTotal || loss.erasedIds.has(after.id) ? [] : textsOf(loss.scrub(after));
      return textsOf(after).filter((text) => !left.includes(text));
    }),
  );
  const ids = (await cache.fresh(scope)).own().flatMap((entry) => {
    const isErased = loss.erasedIds.has(entry.id);
    return isErased || isTotal ? fileIdsOf(entry).map((id) => keyOfId(id, isErased ? undefined : scope)) : [];
  });
  await tombstones.addKeys([...ids, ...[...new Set(texts)].map((text) => keyOfText(scope, text))]);
}

/**
 * Gives a file's lesson without the details that `forget` erased, or nothing if it erased the lesson or its text.
 * `held` is the lesson as the scope has it now, and what it holds is never refused.
 */
export type Sieve = <Given extends Lesson>(
  lesson: Given,
  fileId: string | undefined,
  held: Lesson | undefined,
) => Promise<Given | undefined>;

export async function sieveFor(tombstones: Tombstones, scope: Scope): Promise<Sieve> {
  if ((await tombstones.version()) === 0) return async (lesson) => lesson;
  return async (lesson, fileId, held) => {
    if (!held && fileId && (await tombstones.hasAny([keyOfId(fileId), keyOfId(fileId, scope)]))) return undefined;
    const [known, erased] = [held ? textsOf(held) : [], new Set<string>()];
    for (const text of textsOf(lesson)) {
      if (!known.includes(text) && (await tombstones.hasAny([keyOfText(scope, text)]))) erased.add(text);
    }
    if (erased.size === 0) return lesson;
    if (erased.has(lesson.content)) return undefined;
    const fields = Object.entries(withoutCases(lesson.metadata ?? {}, erased));
    return { ...lesson, metadata: Object.fromEntries(fields.filter(([, value]) => !erased.has(value as string))) };
  };
}
