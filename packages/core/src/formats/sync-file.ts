import * as z from 'zod/mini';
import { digestOf } from '../digest.ts';
import { identityOf } from '../playbook/adopt.ts';
import { contentSchema, metadataSchema, sectionSchema } from '../playbook/operation-schema.ts';
import { defaultSection } from '../playbook/render.ts';
import { isAbove, scopeKey, scopeSchema } from '../playbook/scope.ts';
import { fingerprintOf } from '../playbook/text.ts';
import type { BulletVersion, Entry, Metadata, Scope } from '../playbook/types.ts';

/** A lesson as a file has it. What is left out has its default. */
export interface SyncLesson {
  /** The same in every store that it is synced to. A lesson that is added by hand needs none. */
  id?: string | undefined;
  section?: string | undefined;
  content: string;
  locked?: boolean | undefined;
  metadata?: Metadata | undefined;
}

export interface SyncScope {
  scope: Scope;
  /** The ids of the lessons above that this scope has retired for itself. */
  without?: string[] | undefined;
  lessons: SyncLesson[];
}

/** Every scope's shared lessons. */
export interface SyncFile {
  formatVersion: 2;
  name: string;
  scopes: SyncScope[];
  /** By scope, the revision that was exported. It stands apart, so that it outlasts a scope that is deleted by hand. */
  exported?: Record<string, string> | undefined;
}

const idSchema = z.string().check(z.regex(/^\S{1,100}$/, 'must be one word of at most 100 characters'));

/** In YAML, a key with nothing left under it is null. A key that is missing may be that of a file that was cut short. */
const listOf = <Member>(member: z.ZodMiniType<Member>): z.ZodMiniType<Member[]> =>
  z.pipe(
    z.nullable(z.array(member, 'must be a list')),
    z.transform((list) => list ?? []),
  );

const lessonSchema = z.pipe(
  z.transform((given: unknown) => (typeof given === 'string' ? { content: given } : given)),
  z.strictObject({
    id: z.optional(idSchema),
    section: z.optional(sectionSchema),
    content: contentSchema,
    locked: z.optional(z.boolean()),
    metadata: z.optional(metadataSchema),
  }),
);

function* faultsIn(scopes: SyncScope[]): Iterable<{ path: (string | number)[]; message: string }> {
  const listed = new Set<string>();
  for (const [at, { scope, lessons, without = [] }] of scopes.entries()) {
    if (listed.has(scopeKey(scope))) yield { path: [at, 'scope'], message: 'is listed twice' };
    listed.add(scopeKey(scope));

    const ids = new Set<string>();
    const texts = Map.groupBy(lessons, ({ content }) => fingerprintOf(content));
    for (const [index, { id, content }] of lessons.entries()) {
      const path = [at, 'lessons', index];
      if (id !== undefined && ids.has(id)) yield { path, message: 'its id is used twice. A new lesson needs no id' };
      if (id !== undefined) ids.add(id);
      else if (texts.get(fingerprintOf(content))?.length !== 1)
        yield { path, message: 'its scope has this text twice' };
    }

    const above = without.length > 0 ? scopes.filter((other) => isAbove(other.scope, scope)) : [];
    for (const [index, id] of without.entries()) {
      if (!above.some((other) => other.lessons.some((lesson) => lesson.id === id)))
        yield { path: [at, 'without', index], message: 'no scope above has a lesson with this id' };
    }
  }
}

export const syncFileSchema: z.ZodMiniType<SyncFile> = z.strictObject({
  formatVersion: z.literal(2, 'must be 2, as in a file from `ace export --all`'),
  name: z.string(),
  scopes: listOf(
    z.strictObject({ scope: scopeSchema, without: z.optional(listOf(idSchema)), lessons: listOf(lessonSchema) }),
  ).check((context) => {
    if (context.issues.length > 0) return;
    for (const fault of faultsIn(context.value)) context.issues.push({ code: 'custom', input: undefined, ...fault });
  }),
  exported: z.optional(z.record(z.string(), z.string())),
});

/** Two stores give out the same ids, so a file's has a mark of when the lesson was made. */
export const fileIdFor = (identity: string): string =>
  identity.includes(' ') ? `${identity.split(' ')[0]}.${digestOf(identity).slice(0, 6)}` : identity;

/** The ids under which a file may hold the entry. An export writes the first. */
export const fileIdsOf = (entry: Entry): string[] =>
  [entry.importedAs, identityOf(entry)].flatMap((identity) => (identity ? fileIdFor(identity) : []));

/** These tell of the run that taught a lesson, so they stay in its store. */
export function partsOf({ errorPattern, correctApproach, ...shared }: Metadata): { shared: Metadata; kept: Metadata } {
  const kept = Object.entries({ errorPattern, correctApproach }).filter(([, value]) => value !== undefined);
  return { shared, kept: Object.fromEntries(kept) };
}

/** Fields are listed one by one, since their order is part of the format. */
export function toSyncLesson(lesson: SyncLesson | BulletVersion): Omit<SyncLesson, 'id'> {
  const { section = defaultSection, content, locked } = lesson;
  const { shared } = partsOf(lesson.metadata ?? {});
  return {
    ...(section !== defaultSection && { section }),
    content,
    ...(locked && { locked }),
    ...(Object.keys(shared).length > 0 && { metadata: shared }),
  };
}
