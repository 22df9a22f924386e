import type { PlaybookWriter } from '../editing/playbook-writer.ts';
import { nothingMerged } from '../editing/playbook-writer.ts';
import { pacer } from '../pacer.ts';
import type { Draft } from '../playbook/draft.ts';
import { ballotOf } from '../playbook/operations.ts';
import { isPersons } from '../playbook/state.ts';
import { hashOf } from '../playbook/text.ts';
import type { Entry, Revision, Scope, Wording } from '../playbook/types.ts';
import type { ForgetReport } from '../reports.ts';
import { namingOnly } from '../review/proposal-record.ts';
import type { ProposalQueue } from '../review/queue.ts';
import type { Review } from '../review/review.ts';
import { anonymousKey } from '../review/teaching.ts';
import { supportNeededBy } from '../review/voices.ts';
import { readWordings, withWordings } from '../review/wordings.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Settings } from '../settings.ts';
import type { Documents, Stored } from '../store/documents.ts';
import type { Trace } from '../store/kinds.ts';
import type { Notices } from '../store/notices.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import type { Playbooks } from '../store/playbooks.ts';
import type { Runs } from '../store/runs.ts';
import type { StoreDocument } from '../store/store.ts';
import { deletionsOf, readTrace, type Teacher } from '../store/traces.ts';
import { type Forgetting, Lineage } from './lineage.ts';
import { dropTeachings, unsend } from './teachings.ts';

/** One scope's part of a `forget`. */
export interface Job
  extends Partial<Pick<Forgetting, 'isTotal' | 'textsBelow' | 'inputsBelow' | 'touchedBelow' | 'erasedAbove'>> {
  scope: Scope;
  /** Of the user, where one is forgotten. */
  userKey?: string | undefined;
  /** The runs to delete. */
  runIds?: string[];
  /** Runs that stay, but whose lessons came from a reply or a lesson that is forgotten. */
  correctedIds?: string[];
  /** The runs of the scopes below, which a promoted bullet may have among its sources. */
  runIdsBelow?: ReadonlySet<string>;
  /** Bullets above whose text goes. */
  touchedAbove?: ReadonlySet<string>;
  /** The next versions of the runs that quote a forgotten one. Called for each attempt. */
  quoting?: () => Promise<RunRecord[]>;
}

export interface EraseParts {
  writer: PlaybookWriter;
  cache: PlaybookCache;
  playbooks: Playbooks;
  documents: Documents;
  runs: Runs;
  notices: Notices;
  settings: Pick<Settings, 'minSupport'>;
}

interface Study {
  lineage: Lineage;
  history: Revision[];
  forgetting: Forgetting;
  /** Of each bullet that the runs taught, or that loses a text. */
  wordings: Stored<Wording[]>[];
}

export const teachersOf = ({ runIds = [], correctedIds = [] }: Job): string[] => [
  ...new Set([...runIds, ...correctedIds]),
];

async function tracesOf({ documents }: EraseParts, job: Job): Promise<Stored<Trace>[]> {
  const traces = [];
  const pause = pacer();
  for (const id of teachersOf(job)) {
    traces.push(...[await readTrace(documents, job.scope, id)].filter((trace) => !!trace));
    await pause();
  }
  return traces;
}

export async function study({ documents, playbooks, cache }: EraseParts, job: Job): Promise<Study> {
  const runIds = new Set(teachersOf(job));
  const { isTotal = false, textsBelow = new Map(), touchedBelow = new Set(), erasedAbove = new Set() } = job;
  const entries = (await cache.fresh(job.scope)).own();
  const personsIds = new Set(entries.filter(isPersons).map(({ id }) => id));
  const alone = {
    isTotal,
    textsBelow,
    inputsBelow: job.inputsBelow ?? new Set<string>(),
    touchedBelow,
    erasedAbove,
    runIds,
    personsIds,
    wordings: new Map(),
  };
  const history = await playbooks.history(job.scope, { after: 0 });
  const lineage = new Lineage(history, alone);
  if (isTotal) return { lineage, history, forgetting: alone, wordings: [] };

  const taught = entries.filter(({ sources }) => sources.some((id) => runIds.has(id)));
  const ids = new Set([...lineage.touchedIds, ...taught.map(({ id }) => id)]);
  const wordings = await Promise.all([...ids].map((id) => readWordings(documents, job.scope, id)));
  const others = wordings.map(
    ({ id, value }) => [id, value.filter((each) => !each.runIds.some((run) => runIds.has(run)))] as const,
  );
  const forgetting = { ...alone, wordings: new Map(others) };
  const hasHeirs = others.some(([, left]) => left.length > 0);
  return { lineage: hasHeirs ? new Lineage(history, forgetting) : lineage, history, forgetting, wordings };
}

/** The wordings that stay, each now a repeat of whatever text has taken the place of the one that it repeated. */
function wordingsLeft({ lineage, forgetting, wordings }: Study): StoreDocument[] {
  const successors = new Map([...lineage.texts].map(([text, successor]) => [hashOf(text), successor]));
  return wordings.flatMap((stored) => {
    const left = (lineage.isErased(stored.id) ? [] : (forgetting.wordings.get(stored.id) ?? [])).map((wording) => {
      const successor = successors.get(wording.of);
      return successor === undefined ? wording : { ...wording, of: hashOf(successor) };
    });
    return withWordings(stored, left);
  });
}

/** Whether the runs that wrote a learned bullet have left its sources, as they do when their feedback is withdrawn. */
function isLeftByAll(entry: Entry, history: Revision[]): boolean {
  const writers = history.flatMap(({ changes }) =>
    changes.flatMap(({ after, runIds = [] }) => (after.id === entry.id ? runIds : [])),
  );
  const isLive = entry.status === 'active' && entry.origin === 'learned' && !isPersons(entry);
  return isLive && writers.length > 0 && !writers.some((id) => entry.sources.includes(id));
}

/** Where no wording can take an erased bullet's place, each user who taught it gets theirs back. Gives their runs. */
function handBack(
  queue: ProposalQueue,
  review: Review,
  { lineage, forgetting }: Study,
  supportNeeded: number,
): string[] {
  const wordings = [...lineage.erasedIds].flatMap((id) => forgetting.wordings.get(id) ?? []);
  return wordings.flatMap(({ content, runIds, userKey }) => {
    const operation = { type: 'add', content } as const;
    const voice = { userKey, supportNeeded, flags: [], isServable: userKey !== anonymousKey };
    if (userKey) review.passes(operation, () => queue.admit(operation, { runIds }, voice));
    return userKey ? runIds : [];
  });
}

function scrubEntries(
  draft: Draft,
  { lineage, forgetting, history }: Study,
  { runIdsBelow }: Job,
): ForgetReport['changes'] {
  const revision = draft.baseRevision + 1;
  const changes: ForgetReport['changes'] = [];
  const note = (entry: Entry, change: ForgetReport['changes'][number]['change']): void =>
    void changes.push({ scope: [...draft.scope], bulletId: entry.id, change, byPerson: isPersons(entry) });
  const isOther = (id: string): boolean => !forgetting.runIds.has(id) && !runIdsBelow?.has(id);
  const others = (ids: string[]): string[] => ids.filter(isOther);

  for (const entry of [...draft.state.entries.keys()].flatMap((id) => draft.local(id) ?? [])) {
    if (lineage.erasedIds.has(entry.id)) note(entry, 'erased');
    if (lineage.isErased(entry.id)) continue;
    const scrubbed = lineage.scrub(entry);
    const sources = others(entry.sources);
    const isReverted = scrubbed.content !== entry.content && !lineage.isReworded(entry);
    // So that a Curator that read the forgotten text cannot write over it.
    const marks = (scrubbed.content !== entry.content || scrubbed.section !== entry.section) && {
      ...{ changedIn: revision, editedIn: revision, rewrittenIn: revision, comparedBy: undefined },
      byPerson: entry.byPerson ?? entry.editedIn > 0,
    };
    const backers = isReverted ? undefined : entry.backers && others(entry.backers);
    const overruled = lineage.touchedIds.has(entry.id) ? undefined : entry.overruled;
    const trial = scrubbed.content === entry.content ? entry.trial && namingOnly(entry.trial, isOther) : undefined;
    const measure = entry.measure && {
      ...entry.measure,
      fixedIds: others(entry.measure.fixedIds),
      brokenIds: others(entry.measure.brokenIds),
    };
    const isTrialChanged = JSON.stringify([trial, measure]) !== JSON.stringify([entry.trial, entry.measure]);
    if (scrubbed !== entry || sources.length < entry.sources.length || isTrialChanged)
      draft.put({ ...scrubbed, ...marks, sources, backers, overruled, trial, measure });
    if (scrubbed.content !== entry.content) note(entry, isReverted ? 'reverted' : 'reworded');
    else if ([lineage.touchedIds, lineage.writtenIds, lineage.trimmedIds].some((ids) => ids.has(entry.id)))
      note(entry, 'kept');
    else if (sources.length === 0 && entry.sources.length > 0 && isLeftByAll(entry, history)) {
      const retired = { ...(draft.local(entry.id) as Entry), status: 'retired' as const };
      note(
        draft.change('retire', retired, { reason: 'all who taught it have withdrawn, or are forgotten', byCode: true }),
        'retired',
      );
    }
  }
  for (const entry of [...lineage.displacedIds].flatMap((id) => (!lineage.isErased(id) && draft.local(id)) || [])) {
    const restored = { ...entry, status: 'active' as const, supersededBy: undefined };
    note(draft.change('restore', restored, { reason: 'what retired it was forgotten' }), 'restored');
  }
  return changes;
}

/** Does a scope's part in one transaction. */
export async function erase(parts: EraseParts, job: Job): Promise<Omit<ForgetReport, 'runs' | 'found'>> {
  const { scope, runIds = [], touchedAbove } = job;
  let counts = { bullets: 0, reverted: 0, votes: 0, proposals: 0, changes: [] as ForgetReport['changes'] };
  const keys = (await tracesOf(parts, job)).flatMap(({ value }) => value.linkIds.map((id) => id.split('/')[0]));
  const voters = [
    ...teachersOf(job).map((runId) => ({ runId })),
    ...[anonymousKey, ...new Set(keys)].map((userKey) => ({ userKey })),
  ];
  const cited: Teacher[] = [];
  await parts.writer.write(scope, {
    cited,
    source: 'forgotten',
    refine: 'none',
    ballots: [...new Set(voters.flatMap((voter) => ballotOf(voter) ?? []))],
    ...(job.quoting && { runs: job.quoting }),
    async edit(draft, review) {
      const studied = await study(parts, job);
      const traces = await tracesOf(parts, job);
      const { lineage, history, forgetting } = studied;
      for (const vote of draft.context.priorVotes)
        if (forgetting.runIds.has(vote.runId ?? '')) draft.withdrawVote(vote);
      const changes = scrubEntries(draft, studied, job);
      const queue = await review.open(traces.flatMap(({ value }) => value.proposalIds));
      const dropped = dropTeachings(
        queue,
        forgetting.runIds,
        (id) => lineage.touchedIds.has(id) || !!touchedAbove?.has(id),
      );
      queue.forgetTrialRuns(forgetting.runIds);
      await unsend(parts, job, dropped, traces);
      const handedBack = handBack(queue, review, studied, Math.max(2, supportNeededBy(parts.settings)));
      cited.splice(0, cited.length, ...[...new Set(handedBack)].map((id) => ({ id })));
      const revisions = history.flatMap((revision) => {
        const scrubbed = lineage.scrubRevision(revision);
        return JSON.stringify(scrubbed) === JSON.stringify(revision) ? [] : scrubbed;
      });
      const entryIds = [...draft.state.entries.keys()].filter((id) => lineage.isErased(id));
      const textIds = [...new Set([...lineage.touchedIds, ...lineage.trimmedIds])];
      counts = {
        bullets: lineage.erasedIds.size,
        reverted: changes.filter(({ change }) => change === 'reverted').length,
        votes: draft.withdrawnVotes.length,
        proposals: new Set(dropped.map(({ id }) => id)).size,
        changes,
      };
      const erasure = { runIds, entryIds, textIds, revisions };
      const isEmpty = Object.values(erasure).every((list) => list.length === 0);
      return {
        ...nothingMerged(),
        documents: [...traces.flatMap(deletionsOf), ...wordingsLeft(studied)],
        erase: isEmpty ? undefined : erasure,
      };
    },
  });
  // This process serves no erased text from now on.
  await parts.cache.fresh(scope);
  return counts;
}
