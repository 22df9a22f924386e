import type { AceEvents } from '../ace.ts';
import type { FailureGroups } from '../failures/groups.ts';
import type { Chain } from '../playbook/chain.ts';
import { type Delta, targetsOf } from '../playbook/merge.ts';
import { operationSchema } from '../playbook/operation-schema.ts';
import { defaultSection } from '../playbook/render.ts';
import { fingerprintOf } from '../playbook/text.ts';
import type { Entry, Scope } from '../playbook/types.ts';
import { contentOf } from '../review/proposal-record.ts';
import type { ProposedOperation } from '../roles/replies.ts';
import type { Roles } from '../roles/roles.ts';
import { speakerKindOf } from '../runs/speaker.ts';
import type { RunRecord, TrialRecord } from '../runs/types.ts';
import { latestRequestOf, requestOf } from '../runs/whole-run.ts';
import { particularsOf } from '../safety/terms.ts';
import { Testimony } from '../safety/testimony.ts';
import { takeWithin } from '../search/ranking.ts';
import type { Settings } from '../settings.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import type { Teacher } from '../store/traces.ts';
import { hasSameInput } from '../trials/standard.ts';
import { lendersTo, shownTextOf } from './borrowing.ts';
import { mayHaveHelped, wasShown } from './reflector.ts';
import { readingAlike, repeatedProposals } from './repeats.ts';
import { type Batch, type Edit, EditTrials, type ReflectedRun, type TryEditsParts } from './try-edits.ts';

export interface CurateParts extends TryEditsParts {
  cache: PlaybookCache;
  failures: FailureGroups;
  rolesFor(scope: Scope): Roles;
  settings: TryEditsParts['settings'] & Pick<Settings, 'sections' | 'trial'>;
}

interface Curated {
  delta: Delta;
  refusals: AceEvents['rejected'][];
  /** The user's own lessons that the Curator has retired. */
  supersededIds: string[];
  /** By run id. */
  lenders: Map<string, Teacher['lenders']>;
  /** The bullets that a role may have been shown with the run. */
  shown(run: RunRecord): Entry[];
  /** The other runs that the Reflector was shown with it. */
  beside(run: RunRecord): RunRecord[];
  /** By run id. */
  trials: Map<string, TrialRecord[]>;
}

const maxBulletTokens = 4000;
const maxSections = 30;

/** A conversation's opening may be a greeting, and the message before a mistake a "go ahead", so it has both. */
const inputShownOf = (run: RunRecord): string => [...new Set([requestOf(run), latestRequestOf(run)])].join(' … ');

/** The nearest bullets to each lesson by rank, then the newest while there is room, so a small playbook is seen whole. */
async function nearestBullets(
  { retrieval, prompts }: CurateParts,
  chain: Chain,
  runs: ReflectedRun[],
): Promise<Entry[]> {
  const perLesson = prompts.curatorBullets;
  const maxBullets = perLesson * (runs.length + 1);
  const visible = retrieval.visible(chain);
  const lessons = runs.map(({ reflection }) => reflection.keyInsight);
  const rankings = perLesson > 0 && visible.length > maxBullets ? await retrieval.rank(chain, lessons) : [];
  const nearest = Array.from({ length: perLesson }, (_, rank) =>
    rankings.flatMap((ranked) => ranked[rank] ?? []),
  ).flat();
  const tagged = runs.flatMap(({ reflection }) => reflection.bulletTags.filter(({ tag }) => tag === 'harmful'));
  const ids = new Set([...tagged, ...nearest, ...visible.slice(-maxBullets).reverse()].map(({ id }) => id));
  const candidates = [...ids].filter((id) => chain.isActive(id)).map((id) => chain.find(id) as Entry);
  return takeWithin(candidates, { maxBullets, maxTokens: maxBulletTokens });
}

/** The Curator's operation in the merge's terms, which know no repeats and no own lessons. */
function editsOf(
  proposed: ProposedOperation,
  runs: ReflectedRun[],
  own: Map<string, string>,
): { edits: Edit[]; supersededIds: string[] } {
  const numbered = proposed.lessons.flatMap((number) => runs[number - 1] ?? []);
  const named = numbered.length > 0 ? numbered : runs;
  const { type, id, ids = [id], content } = Object(proposed.operation);
  if (type === 'repeat') {
    const edits = named.map((run) => ({
      operation: { type: 'add', content: own.get(id) ?? run.reflection.keyInsight },
      runIds: [run.id],
      repeats: [String(id)],
    }));
    return { edits, supersededIds: [] };
  }
  // The Curator has seen all the lessons, whichever it names.
  const others = typeof content === 'string' ? runs.filter((run) => !named.includes(run)) : [];
  const testimony =
    others.length > 0
      ? new Testimony([...named, ...named.map((run) => ({ input: run.reflection.keyInsight }))])
      : undefined;
  const drawnOn = others.filter(
    (run) =>
      testimony?.borrowed(content, particularsOf(`${run.reflection.keyInsight}\n${requestOf(run).slice(0, 300)}`))
        .length,
  );
  const runIds = [...named, ...drawnOn].map((run) => run.id);
  const supersededIds: string[] = ['update', 'combine', 'retire'].includes(type)
    ? ids.filter((each: string) => own.has(each))
    : [];
  if (supersededIds.length === 0) return { edits: [{ operation: proposed.operation, runIds }], supersededIds };
  if (type === 'retire') return { edits: [], supersededIds };
  return { edits: [{ operation: { type: 'add', content }, runIds, supersedes: supersededIds }], supersededIds: [] };
}

/** Turns a batch of one speaker's reflections into a delta: their votes, and what the Curator makes of their lessons. */
export async function curate(parts: CurateParts, scope: Scope, batch: Batch): Promise<Curated> {
  const { runs, voice } = batch;
  const { cache, reflector, settings, retrieval, proposals, prompts } = parts;
  const { userKey, testimony } = voice;
  const chain = await cache.fresh(scope);
  const readRevision = chain.state.revision;
  const votes = runs.flatMap((run) =>
    run.reflection.bulletTags
      .filter(({ id }) => wasShown(chain, run, id))
      .filter(({ id, tag }) => tag === 'harmful' || mayHaveHelped(run, chain.find(id) as Entry, settings.passScore))
      .map(({ id, tag }) => ({
        operation: { type: 'vote', id, vote: tag, voter: 'reflector', runId: run.id },
        votedOn: chain.find(id)?.content,
        userKey,
      })),
  );
  const others = await Promise.all(
    runs.flatMap(({ reflection }) => reflection.shownRunIds ?? []).map((id) => batch.known.read(id)),
  );
  const curated: Curated = {
    trials: new Map(),
    beside: ({ reflection }) =>
      (reflection?.shownRunIds ?? []).flatMap((id) => others.find((other) => other?.run.id === id)?.run ?? []),
    ...{ delta: { operations: votes }, refusals: [], supersededIds: [], lenders: new Map() },
    shown: (run) => (run.reflection?.shownIds ?? []).flatMap((id) => chain.find(id) ?? []),
  };
  const teaching = runs.filter((run) => {
    const content = run.reflection.keyInsight;
    const reason =
      content &&
      reflector.faultIn(
        content,
        run,
        curated.beside(run).find((other) => hasSameInput(run, other)),
      );
    if (reason) curated.refusals.push({ operation: { type: 'add', content }, reason, scope, runIds: [run.id] });
    return content && !reason;
  });
  const first = teaching.find(({ feedback }) => feedback.length > 0) ?? teaching[0];
  if (!first) return curated;

  const roles = parts.rolesFor(scope);
  const shown = await nearestBullets(parts, chain, teaching);
  const ownLessons =
    userKey && voice.isServable && prompts.curatorBullets > 0 ? await proposals.ownOf(userKey, scope) : [];
  const inUse = [defaultSection, ...retrieval.visible(chain).map(({ section }) => section)];
  const proposed = await roles.curate({
    lessons: teaching.map((run) => ({ input: inputShownOf(reflector.exchangeOf(run)), reflection: run.reflection })),
    bullets: shown.map((entry) => ({ ...chain.bullet(entry), inherited: !chain.state.owns(entry) })),
    speaker: speakerKindOf(first),
    agent: {
      instructions: first.instructions,
      tools: first.tools,
      createdAt: first.imported?.isUndated ? undefined : first.createdAt,
    },
    ownLessons: ownLessons.map(({ id, content }) => ({ id, content })),
    sections: settings.sections ?? [...new Set(inUse)].slice(0, maxSections),
    sectionsAreFixed: settings.sections !== undefined,
  });
  const own = new Map(ownLessons.map(({ id, content }) => [id, content]));
  const translated = proposed.map((each) => editsOf(each, teaching, own));
  let edits = translated.flatMap((each) => each.edits);
  curated.supersededIds = translated.flatMap(({ supersededIds }) => supersededIds);

  // A lesson that the Curator passes over because a bullet has its very words is taught once more.
  const known = new Set(shown.map(({ content }) => fingerprintOf(content)));
  for (const { id, reflection } of teaching) {
    if (edits.some(({ runIds }) => runIds.includes(id)) || !known.has(fingerprintOf(reflection.keyInsight))) continue;
    edits.push({ operation: { type: 'add', content: reflection.keyInsight }, runIds: [id] });
  }

  if (settings.trial) {
    const trials = new EditTrials(parts, { ...batch, runs: teaching, chain, own });
    edits = await trials.sift(edits);
    curated.trials = trials.records;
    // The user keeps what a lesson that failed was to replace.
    if (trials.records.size > 0 && !edits.some(({ trial, doubt }) => trial && !doubt)) curated.supersededIds = [];
    curated.refusals.push(...trials.refusals);
  }

  const seen = [...new Set([...shown, ...teaching.flatMap(curated.shown)])];
  for (const edit of edits) {
    const operation = operationSchema.safeParse(edit.operation).data;
    const content = operation && contentOf(operation);
    if (!operation || content === undefined || known.has(fingerprintOf(content))) continue;
    // A rewrite is followed through its bullet's history.
    const lenders =
      lendersTo(
        content,
        seen.filter(({ id }) => !targetsOf(operation).includes(id)),
        testimony,
      ) ?? [];
    for (const lesson of ownLessons.filter((each) => !testimony.owesNothingTo(content, each.content))) {
      const teachings = (await proposals.find(scope, lesson.id))?.record.teachings.filter(
        (each) => each.userKey === userKey,
      );
      lenders.push(...(teachings ?? []).flatMap(({ runIds }) => runIds.map((runId) => ({ scope, runId }))));
    }
    const beside = teaching.filter(({ id }) => edit.runIds.includes(id)).flatMap(curated.beside);
    const quoted = beside.filter((other) => !testimony.owesNothingTo(content, shownTextOf(other)));
    lenders.push(...quoted.map(({ id }) => ({ scope, runId: id })));
    for (const id of edit.runIds) curated.lenders.set(id, [...(curated.lenders.get(id) ?? []), ...lenders]);
    if (!(edit.doubt || (userKey && voice.supportNeeded > 1))) continue;
    const teachers = teaching.filter(({ id }) => edit.runIds.includes(id));
    const ofGroups = await Promise.all(teachers.map((run) => parts.failures.proposalIdsBeside(run)));
    const alike = await readingAlike(proposals, scope, content, ofGroups.flat());
    const isOpen = alike.length === 0 && prompts.findsRepeats;
    const repeats = isOpen ? await repeatedProposals({ proposals, roles }, scope, operation, userKey) : alike;
    edit.repeats = [...(edit.repeats ?? []), ...repeats];
  }

  // Votes go first: they were cast on the text that the edits replace.
  const curator = { readRevision, shownIds: new Set(shown.map(({ id }) => id)) };
  return { ...curated, delta: { operations: [...votes, ...edits], curator } };
}
