import * as z from 'zod/mini';
import { digestOf } from '../digest.ts';
import { AceError } from '../errors.ts';
import {
  fileIdsOf,
  partsOf,
  type SyncFile,
  type SyncLesson,
  type SyncScope,
  syncFileSchema,
  toSyncLesson,
} from '../formats/sync-file.ts';
import type { Lifecycle } from '../lifecycle.ts';
import { pacer, runPaced } from '../pacer.ts';
import { numberIn } from '../playbook/adopt.ts';
import type { Chain } from '../playbook/chain.ts';
import type { Draft } from '../playbook/draft.ts';
import { withContent } from '../playbook/edits.ts';
import { defaultSection } from '../playbook/render.ts';
import { isAbove, pathTo, scopeKey } from '../playbook/scope.ts';
import type { Change, Entry, Scope } from '../playbook/types.ts';
import type { PolicyKeeper } from '../policy/keeper.ts';
import { type Documents, type Stored, withValue } from '../store/documents.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import { validate } from '../validate.ts';
import { assertFits, draftOn, type PlaybookImportParts, reserveIds } from './import-playbook.ts';
import { nothingMerged } from './playbook-writer.ts';
import { stampOf } from './sync-history.ts';
import { type Agreements, agreementKeyOf, aliasOf, type Placed, type Plan, planScope } from './sync-plan.ts';
import { sieveFor } from './sync-tombstones.ts';
import type { SyncOptions, SyncReport } from './sync-types.ts';

interface Parts extends PlaybookImportParts {
  cache: PlaybookCache;
  documents: Documents;
  lifecycle: Lifecycle;
  policy: PolicyKeeper;
  settings: PlaybookImportParts['settings'] & { name: string };
}

const optionsSchema = z.strictObject({
  dryRun: z.optional(z.boolean()),
  overwrite: z.optional(z.union([z.literal('all'), z.array(z.string())], "must be 'all' or a list of ids")),
});

/** Each once, before those below it, and in an order that no locale changes. */
function inOrder(scopes: Scope[]): Scope[] {
  const byPath = new Map(scopes.map((scope) => [scope.join('\0'), scope]));
  return [...byPath.keys()].sort().map((path) => byPath.get(path) as Scope);
}

const labelOf = (scope: Scope): string => `/${scope.map(encodeURIComponent).join('/')}`;
const fileIdOf = (entry: Entry): string => fileIdsOf(entry)[0] as string;

function retiredFromAbove(chain: Chain): Entry[] {
  const notes = [...chain.state.entries.values()].filter(
    (note) => !chain.state.owns(note) && note.status === 'retired',
  );
  return notes.flatMap(({ id }) => chain.ancestors.flatMap((state) => state.active.get(id) ?? []));
}

export async function exportAll({ cache, playbooks, settings }: Parts): Promise<SyncFile> {
  const scopes: SyncScope[] = [];
  const exported: Record<string, string> = {};
  const ids = new Set<string>();
  for (const scope of inOrder(await playbooks.scopes())) {
    const chain = await cache.fresh(scope);
    const { revision } = chain.state;
    const lessons = chain.ownActive().map((entry) => ({ id: fileIdOf(entry), ...toSyncLesson(entry) }));
    // A scope above may have gained a lesson since it was read.
    const without = retiredFromAbove(chain)
      .map(fileIdOf)
      .filter((id) => ids.has(id))
      .sort();
    if (lessons.length + without.length === 0) continue;
    for (const { id } of lessons) ids.add(id);
    scopes.push({ scope: [...scope], ...(without.length > 0 && { without }), lessons: structuredClone(lessons) });
    const [last] = await playbooks.history(scope, { after: revision - 1, limit: 1 });
    if (last) exported[labelOf(scope)] = stampOf(last);
  }
  return { formatVersion: 2, name: settings.name, scopes, exported };
}

interface Additions {
  /** The id that a new lesson keeps from its file, if it can. */
  keptId(lesson: SyncLesson): string | undefined;
  /** Its id in a scope below, if it was moved up from there. `forget` follows that. */
  movedFrom(lesson: SyncLesson): string | undefined;
}

/** Makes the plan's changes on the draft, and gives each new lesson's change its id. */
async function carryOut(draft: Draft, plan: Plan, additions?: Additions): Promise<void> {
  const pause = pacer();
  for (const change of plan.changes) {
    await pause();
    const { id, file, inherited } = change;
    const entry = id === undefined ? undefined : draft.find(id);
    const status = file ? 'active' : 'retired';
    const type = change.type === 'add' ? 'restore' : change.type === 'change' ? 'update' : 'retire';
    if (!file || inherited) {
      const details = { reason: file ? undefined : 'not in the synced file' };
      if (entry) draft.change(type, { ...draft.writable(entry), status, supersededBy: undefined }, details);
      continue;
    }
    const { section = defaultSection, content, locked = false } = file;
    const metadata = { ...structuredClone(file.metadata), ...partsOf(entry?.metadata ?? {}).kept };
    if (entry) {
      const fields = { section, locked, metadata, status, supersededBy: undefined } as const;
      draft.change(type, { ...withContent(draft, entry, content), ...fields });
      continue;
    }
    const ids = { id: additions?.keptId(file) ?? draft.nextId(section), importedAs: file.id };
    const added = draft.change('add', draft.create({ section, content, locked, metadata, origin: 'imported', ...ids }));
    const promotedFrom = additions?.movedFrom(file);
    if (promotedFrom) (draft.changes.at(-1) as Change).promotedFrom = promotedFrom;
    if (additions) change.id = added.id;
  }
  if (plan.changes.length > 0) assertFits(draft);
}

function withAgreed(stored: Stored<Agreements>, { agreed }: Plan, draft: Draft): Stored<Agreements> {
  const revision = draft.baseRevision + Number(draft.changes.length > 0);
  const agreements = { ...stored.value };
  for (const { id = '', file, inherited } of agreed) {
    const key = agreementKeyOf(id);
    // A lesson that leaves the file keeps its alias, by which a revert finds it.
    const alias = file && !inherited ? aliasOf(file) : agreements[key]?.alias;
    agreements[key] = { revision, ...(alias && { alias }) };
  }
  return withValue(stored, agreements);
}

/** Plans all scopes before it writes any, so that a file that does not fit changes nothing. */
export async function sync(parts: Parts, given: unknown, options: SyncOptions = {}): Promise<SyncReport> {
  const { cache, playbooks, documents, writer, policy, settings } = parts;
  const { dryRun, overwrite = [] } = validate(optionsSchema, options, 'The options of sync');
  if (typeof given === 'string')
    throw new AceError('invalid-input', "Pass the file's text through `readSyncFile`, from @ace/core/formats.");
  const file = validate(syncFileSchema, given, 'The file');
  if (!dryRun) parts.lifecycle.assertWritable();
  await (dryRun ? policy.read() : policy.sync());

  const inFile = new Map(file.scopes.map((each) => [scopeKey(each.scope), each]));
  const placed = new Map<string, Placed[]>();
  // Each file has its own bases, so that another playbook's file retires nothing.
  const agreementsIn = (scope: Scope): Promise<Stored<Agreements>> =>
    documents.readOr({ scope, kind: 'synced', id: digestOf(file.name) }, {});

  async function planOn(draft: Draft, agreements: Agreements, plannedAt: number): Promise<Plan> {
    const { scope, baseRevision } = draft;
    const history = baseRevision > 0 ? await playbooks.history(scope, { after: 0, limit: baseRevision }) : [];
    const plan = await planScope({
      ...{ draft, history, agreements, sieve: await sieveFor(parts.tombstones, scope) },
      file: inFile.get(scopeKey(scope)) ?? { scope, lessons: [] },
      stamp: file.exported?.[labelOf(scope)],
      inherited: pathTo(scope).flatMap((above) => (isAbove(above, scope) && placed.get(scopeKey(above))) || []),
      // An id alone does not say which tenant's choice to undo.
      mayOverwrite: ({ id = '', inherited }, changedIn) =>
        changedIn <= plannedAt && (overwrite === 'all' || (!inherited && overwrite.includes(id))),
    });
    placed.set(scopeKey(scope), plan.placed);
    return plan;
  }

  const planned: { scope: Scope; revision: number; plan: Plan }[] = [];
  const homes = new Map<string | undefined, Pick<Entry, 'id' | 'scope'>>();
  for (const scope of inOrder([...(await playbooks.scopes()), ...file.scopes.map((each) => each.scope)])) {
    const chain = await cache.fresh(scope);
    for (const state of chain.states) await runPaced(state.prepareIndex());
    const draft = draftOn(chain, settings, await writer.reserveNumbers(0));
    const plan = await planOn(draft, (await agreementsIn(scope)).value, draft.baseRevision);
    await carryOut(draft, plan);
    for (const entry of chain.own()) homes.set(fileIdOf(entry), { id: entry.id, scope });
    // Any write would prune a scope that is over its limit.
    if (!draft.fits(draft.size())) plan.agreed = [];
    planned.push({ scope, revision: draft.baseRevision, plan });
  }

  const due = dryRun ? [] : planned.filter(({ plan }) => plan.agreed.length > 0);
  const shortIdOf = ({ id }: SyncLesson): string | undefined => id?.split('.')[0];
  const unknown = due.flatMap(({ plan }) => plan.unknown.map((lesson) => ({ id: shortIdOf(lesson) })));
  const reserved = unknown.length > 0 ? await reserveIds(writer, unknown) : { keepIds: false, firstNumber: 0 };
  const keptId = (lesson: SyncLesson): string | undefined =>
    reserved.keepIds && numberIn(shortIdOf(lesson)) !== undefined ? shortIdOf(lesson) : undefined;

  for (const each of due) {
    const { scope, revision: plannedAt } = each;
    const { firstNumber } = reserved;
    reserved.firstNumber += each.plan.unknown.filter((lesson) => !keptId(lesson)).length;
    function movedFrom({ id }: SyncLesson): string | undefined {
      const home = homes.get(id);
      return home && isAbove(scope, home.scope) ? home.id : undefined;
    }
    const { revision } = await writer.write(scope, {
      ...{ source: 'imported', refine: 'none', firstNumber },
      // Planned again on what is committed against, so that a change made meanwhile is drift like any other.
      async edit(draft) {
        const stored = await agreementsIn(scope);
        const plan = await planOn(draft, stored.value, plannedAt);
        await carryOut(draft, plan, { keptId, movedFrom });
        const added = new Map(plan.changes.map(({ file, id }) => [file?.id, id]));
        for (const lesson of plan.placed) lesson.id ??= lesson.lesson.id && added.get(lesson.lesson.id);
        each.plan = plan;
        return { ...nothingMerged(), documents: [withAgreed(stored, plan, draft)] };
      },
    });
    each.revision = revision;
  }

  const scopes = planned.flatMap(({ scope, revision, plan: { changes, drift, forgotten } }) =>
    changes.length + drift.length + forgotten.length > 0 ? { scope, revision, changes, drift, forgotten } : [],
  );
  return structuredClone({ scopes });
}
