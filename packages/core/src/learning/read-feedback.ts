import * as z from 'zod/mini';
import { pacer } from '../pacer.ts';
import { isWithin, scopeSchema } from '../playbook/scope.ts';
import { runOfEarlyFeedback } from '../recording/inbox.ts';
import { allFeedbackOf } from '../runs/merge-feedback.ts';
import type { FeedbackRecord, ListedFeedback, RunDetails, RunRecord, TrackedFeedback } from '../runs/types.ts';
import type { Documents } from '../store/documents.ts';
import type { Runs } from '../store/runs.ts';
import { validate } from '../validate.ts';
import { type OutcomeParts, Outcomes } from './outcome.ts';

interface Parts extends OutcomeParts {
  runs: Runs;
  documents: Documents;
}

const querySchema = z.strictObject({
  scope: z._default(scopeSchema, []),
  includeBelow: z.optional(z.boolean()),
  outcome: z.optional(z.enum(['pending', 'learned', 'waiting', 'refused', 'withdrawn', 'unmatched'])),
  limit: z._default(z.int().check(z.minimum(1)), 100),
  offset: z._default(z.int().check(z.minimum(0)), 0),
});
type Query = z.output<typeof querySchema>;

const pageSize = 200;

async function tracked(outcomes: Outcomes, run: RunRecord, feedback: FeedbackRecord): Promise<TrackedFeedback> {
  const { firstSignal: _first, lastSignal: _last, ...shown } = feedback;
  return { ...shown, ...(await outcomes.of(run, feedback)) };
}

export async function withOutcomes(outcomes: Outcomes, run: RunRecord): Promise<RunDetails> {
  const { feedback, withdrawnFeedback, ...rest } = run;
  const track = (given: FeedbackRecord[]): Promise<TrackedFeedback[]> =>
    Promise.all(given.map((each) => tracked(outcomes, run, each)));
  return {
    ...rest,
    result: await outcomes.ofRun(run),
    feedback: await track(feedback),
    ...(withdrawnFeedback && { withdrawnFeedback: await track(withdrawnFeedback) }),
  };
}

async function* earlyPages(documents: Documents, { scope, includeBelow }: Query): AsyncGenerator<RunRecord[]> {
  for (let after: string | undefined, limit = pageSize; ; ) {
    const page = await documents.list('early-feedback', { scope: includeBelow ? undefined : scope, after, limit });
    // Several scopes may share the last id, so it is left for the next page.
    const whole = page.length < limit ? page : page.filter(({ id }) => id !== page.at(-1)?.id);
    yield whole.filter((early) => isWithin(early.scope, scope)).map(runOfEarlyFeedback);
    if (page.length < limit) return;
    after = whole.at(-1)?.id ?? after;
    limit = whole.length === 0 ? limit * 2 : pageSize;
  }
}

async function* pages({ runs, documents }: Parts, query: Query): AsyncGenerator<RunRecord[]> {
  const { scope, includeBelow, outcome } = query;
  if (!outcome || outcome === 'unmatched' || outcome === 'withdrawn') yield* earlyPages(documents, query);
  // Release 0.1.0 stored unmatched feedback as a run with no status.
  const status = outcome === 'pending' ? outcome : outcome === 'unmatched' ? 'none' : undefined;
  for (let offset = 0; ; offset += pageSize) {
    const page = await runs.list({ scope, includeBelow, status, offset, limit: pageSize });
    yield page.filter(({ movedTo }) => !movedTo);
    if (page.length < pageSize) return;
  }
}

export async function listFeedback(parts: Parts, given: unknown): Promise<ListedFeedback[]> {
  const query = validate(querySchema, given, 'The query');
  const { outcome, offset, limit } = query;
  const [pause, outcomes] = [pacer(), new Outcomes(parts)];
  const found: ListedFeedback[] = [];
  // A new run pushes the others into the next page, and takes the feedback that waited for it.
  const seen = new Set<string>();
  for await (const page of pages(parts, query)) {
    for (const run of page) {
      for (const feedback of allFeedbackOf(run).toReversed()) {
        const listed = { runId: run.id, scope: run.scope, ...(await tracked(outcomes, run, feedback)) };
        if (outcome && listed.outcome !== outcome) continue;
        const key = JSON.stringify([run.scope, run.id, listed.source, listed.trusted, listed.userId, listed.createdAt]);
        if (!seen.has(key) && seen.add(key).size > offset) found.push(listed);
      }
    }
    if (found.length >= limit) break;
    await pause();
  }
  return structuredClone(found.slice(0, limit));
}
