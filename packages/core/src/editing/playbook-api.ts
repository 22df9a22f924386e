import pLimit from 'p-limit';
import * as z from 'zod/mini';
import type { ApplyResult, Consolidation, Playbook } from '../ace-playbook.ts';
import { exportFileOf } from '../formats/export-file.ts';
import type { Lifecycle } from '../lifecycle.ts';
import { type Chain, effectiveness } from '../playbook/chain.ts';
import type { Draft, Rules } from '../playbook/draft.ts';
import type { Delta } from '../playbook/merge.ts';
import { maxContextLength, voteFields } from '../playbook/operation-schema.ts';
import { metadataOf } from '../playbook/operations.ts';
import { defaultSection, render, withOwnLessons } from '../playbook/render.ts';
import { nameSchema, parseScope, pathTo } from '../playbook/scope.ts';
import { looseEntry } from '../playbook/state.ts';
import { fingerprintOf } from '../playbook/text.ts';
import type { Entry, Proposal, Scope } from '../playbook/types.ts';
import type { PolicyKeeper } from '../policy/keeper.ts';
import { type OwnLesson, type OwnLessons, ownPartOf } from '../review/own-lessons.ts';
import type { Proposals } from '../review/proposals.ts';
import type { RunsVoice } from '../review/voices.ts';
import type { Redact } from '../runs/types.ts';
import { contextsOf, Ranker } from '../search/ranking.ts';
import type { Retrieval } from '../search/retrieval.ts';
import type { Settings } from '../settings.ts';
import type { Documents } from '../store/documents.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import type { Playbooks } from '../store/playbooks.ts';
import type { Tombstones } from '../store/tombstones.ts';
import type { Teacher } from '../store/traces.ts';
import { assertKeys, validate } from '../validate.ts';
import { bySchema, checkLessonsSeen, lessonSeenSchema } from './check-seen.ts';
import { historyApi } from './history-api.ts';
import { importPlaybook } from './import-playbook.ts';
import type { PlaybookWriter } from './playbook-writer.ts';
import { nothingMerged, type Written } from './playbook-writer.ts';
import { promote } from './promote.ts';
import { proposalsApi } from './proposals-api.ts';
import { redactVote, untrustedApi } from './untrusted-api.ts';

const maxOperations = 1000;
const operationsSchema = z.array(z.unknown(), 'must be an array').check(z.maxLength(maxOperations));
const searchSchema = z.strictObject({
  query: z.string(),
  limit: z._default(z.int().check(z.minimum(1)), 10),
  minEffectiveness: z._default(z.number(), -1),
  context: z.optional(z.string().check(z.maxLength(maxContextLength))),
  userId: z.optional(nameSchema),
});
const refineSchema = z.strictObject({ consolidate: z.optional(z.boolean()) });
const renderSchema = z.strictObject({ userId: z.optional(nameSchema) });
const notedSchema = z.looseObject({ type: z.literal('vote'), task: voteFields.task, note: voteFields.note });
const citingSchema = z.object({ type: z.enum(['add', 'vote']), runId: nameSchema });
const conflictsSchema = z.strictObject({ includeBelow: z.optional(z.boolean()) });
const decisionSchema = z.strictObject({
  seen: z.optional(z.union([lessonSeenSchema, z.array(lessonSeenSchema).check(z.maxLength(maxOperations))])),
  by: bySchema,
});

const toResult = ({ revision, applied, rejected }: Written): ApplyResult => ({ revision, applied, rejected });

/** For searching. It has its proposal's id. */
function asEntry({ id: ownId, content, createdAt }: OwnLesson, scope: Scope, proposals: Proposal[]): Entry {
  const id = ownId.split('/')[0] as string;
  const { operation } = proposals.find((each) => each.id === id) ?? {};
  const metadata = operation?.type === 'add' ? metadataOf(operation) : {};
  return looseEntry({ id, scope, section: defaultSection, content, metadata, createdAt });
}

interface Parts {
  tombstones: Tombstones;
  cache: PlaybookCache;
  writer: PlaybookWriter;
  retrieval: Retrieval;
  playbooks: Playbooks;
  documents: Documents;
  proposals: Proposals;
  ownLessons: OwnLessons;
  voiceOf(scope: Scope, runs: Teacher[]): Promise<RunsVoice>;
  lifecycle: Lifecycle;
  policy: PolicyKeeper;
  redact: Redact;
  tryChange(scope: Scope, ...given: Parameters<Playbook['try']>): ReturnType<Playbook['try']>;
  consolidate(scope: Scope): Promise<{ consolidations: Consolidation[]; written: Written[] }>;
  citedRun(scope: Scope, idOrAlias: string): Promise<Teacher>;
  survey(): Promise<{ conflicted(within: Scope): Promise<Scope[]> }>;
  settings: Rules & Pick<Settings, 'name'>;
}

export function playbookApi(parts: Parts, scope: Scope): Playbook {
  const { cache, writer, retrieval, playbooks, lifecycle, settings } = parts;
  const read = (): Promise<Chain> => cache.fresh(scope);
  const ownOf = async (chain: Chain, userId: string | undefined): Promise<OwnLesson[]> =>
    userId === undefined ? [] : parts.ownLessons.of(chain, userId);

  return {
    ...proposalsApi(parts, scope),
    ...untrustedApi(parts, scope),
    ...historyApi(parts, scope),

    async get(options) {
      assertKeys(options, ['includeRetired'], 'The query');
      const chain = await read();
      const entries = options?.includeRetired ? chain.own() : chain.ownActive();
      return { revision: chain.state.revision, bullets: entries.map((entry) => chain.bullet(entry)) };
    },

    async apply(operations, decision = {}) {
      lifecycle.assertWritable();
      const list = validate(operationsSchema, operations, 'The list of operations');
      const { seen = [], by } = validate(decisionSchema, decision, 'The decision');
      await parts.policy.recent();
      const cited = new Map<string, Teacher>();
      const delta: Delta = { operations: [], isStrict: true };
      for (const operation of list) {
        const vote = notedSchema.safeParse(operation).data;
        const runId = citingSchema.safeParse(operation).data?.runId;
        const run = runId === undefined ? undefined : await parts.citedRun(scope, runId);
        if (run) cited.set(run.id, run);
        delta.operations.push({
          operation: vote ? { ...redactVote(vote, parts.redact), ...(run && { runId: run.id }) } : operation,
          runIds: run && !vote ? [run.id] : [],
        });
      }
      const runIds = [...new Set(delta.operations.flatMap((each) => each.runIds ?? []))];
      const plan = { source: 'written' as const, by, runIds, cited: [...cited.values()] };
      const check = (draft: Draft): Promise<void> => checkLessonsSeen(playbooks, draft, [seen].flat());
      return toResult(await writer.apply(scope, delta, { ...plan, check }));
    },

    async render(options = {}) {
      const { userId } = validate(renderSchema, options, 'The options of render');
      const chain = await read();
      return withOwnLessons(render(retrieval.visible(chain)), ownPartOf(await ownOf(chain, userId))?.text);
    },

    async search(query, options) {
      const { limit, minEffectiveness, context, userId } = validate(searchSchema, { ...options, query }, 'The search');
      const chain = await read();
      const worthOf = (entry: Entry): number => effectiveness(chain.counts(entry));
      const [ranked = []] =
        query.trim() === ''
          ? [retrieval.visible(chain).toSorted((a, b) => worthOf(b) - worthOf(a))]
          : await retrieval.rank(chain, [query]);
      const keyOf = (label: string): string => fingerprintOf(label.toLowerCase());
      const wanted = context === undefined ? undefined : keyOf(context);
      const lessons = await ownOf(chain, userId);
      // The copies that runs are served from hold no details, which an agent searches by.
      const taught = await Promise.all(
        (lessons.length > 0 ? pathTo(scope) : []).map((at) =>
          proposalsApi(parts, at).proposals({ userId, isServed: true }),
        ),
      );
      const own = lessons.map((lesson) => asEntry(lesson, scope, taught.flat()));
      const [ownRanked, ownIds] = [
        query.trim() === '' ? own : new Ranker(own).rank(query),
        new Set(own.map(({ id }) => id)),
      ];
      // The two rankings have no common scale, so they take turns.
      const both = ownRanked.reduce((all, entry, index) => all.toSpliced(2 * index + 1, 0, entry), ranked);
      return both
        .filter((entry) => worthOf(entry) >= minEffectiveness)
        .filter((entry) => wanted === undefined || contextsOf(entry).map(keyOf).includes(wanted))
        .slice(0, limit)
        .map((entry) =>
          ownIds.has(entry.id)
            ? { ...chain.bullet(entry), status: 'active' }
            : chain.bullet(chain.find(entry.id) as Entry),
        );
    },

    async try(change, options) {
      await parts.policy.recent();
      return parts.tryChange(scope, change, options);
    },

    async refine(options = {}) {
      const { consolidate } = validate(refineSchema, options, 'The options of refine');
      lifecycle.assertWritable();
      if (consolidate) await parts.policy.sync();
      const { consolidations, written = [] } = consolidate ? await parts.consolidate(scope) : {};
      const { revision, changes } = await writer.write(scope, {
        source: 'refined',
        refine: 'full',
        edit: nothingMerged,
      });
      const all = [...written.flatMap((each) => each.changes), ...changes];
      return { revision, changes: structuredClone(all), ...(consolidations && { consolidations }) };
    },

    async conflicts(options = {}) {
      const { includeBelow } = validate(conflictsSchema, options, 'The query');
      const scopes = includeBelow ? await (await parts.survey()).conflicted(scope) : [scope];
      return (await pLimit(8).map(scopes, async (each) => (await cache.fresh(each)).conflicts())).flat();
    },

    async votes(id) {
      const votes = structuredClone(await playbooks.votes(scope, { bulletId: String(id) }));
      return votes.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
    },

    async promote(id, target) {
      lifecycle.assertWritable();
      return promote(parts, await read(), id, parseScope(target));
    },

    async export() {
      return exportFileOf(settings.name, await read());
    },

    async import(file) {
      lifecycle.assertWritable();
      await parts.policy.sync();
      return toResult(await importPlaybook(parts, await read(), file));
    },
  };
}
