import type { Store } from '@ace/core';
import { expect, it, onTestFinished, vi } from 'vitest';
import { roles } from '../src/api/route.ts';
import { routes } from '../src/api/routes.ts';
import { type ApiInput, createHandler, type RouteName } from '../src/index.ts';
import { keys, requestFor } from './api.ts';
import { fill, type Marked, teachableAce } from './marked-tenants.ts';

type Probe<Name extends RouteName> = [input?: ApiInput<Name>, id?: string];
type Key = keyof typeof keys;

const below = { includeBelow: 'true' };
const tries = ({ run, lesson, proposal, ownLesson }: Marked): Probe<'tryChange'>[] =>
  [{ add: 'Be brief.' }, { remove: lesson }, { proposal }, { proposal: ownLesson }].flatMap((change) => [
    [{ change }],
    [{ change, runs: [run] }],
  ]);

/** For each route, the requests that would reach what `of` holds. A new route needs its own. */
const probes: { [Name in RouteName]: (of: Marked) => Probe<Name>[] } = {
  getAccess: () => [[]],
  getOpenApi: () => [[]],
  getPolicy: () => [[]],
  getStats: () => [[]],
  getToday: () => [[]],
  getElsewhere: () => [[]],
  listScopes: () => [[], [{ query: 'e' }]],
  listTenants: () => [[], [{ query: 'e' }]],
  getPlaybookText: ({ user }) => [[{ userId: user }]],
  getPlaybook: ({ user }) => [[{ userId: user, includeRetired: 'true' }]],
  searchPlaybook: ({ user, mark }) => [[{ userId: user }], [{ query: mark }]],
  getStory: ({ lesson }) => [[{}, lesson]],
  getBulletEvidence: ({ lesson }) => [[{}, lesson]],
  getProposalEvidence: ({ proposal, ownLesson }) => [proposal, ownLesson].map((id) => [{}, id]),
  listOwnLessons: ({ user, ownLesson }) => [[], [{ userId: user }], [{ id: ownLesson }]],
  listProposals: ({ user, proposal }) => [[below], [{ ...below, userId: user }], [{ id: proposal }]],
  listConflicts: () => [[below]],
  listHistory: () => [[]],
  getDiff: () => [[{ from: 0 }]],
  listFailures: () => [[below]],
  listFeedback: () => [[below], [{ ...below, outcome: 'unmatched' }]],
  listRuns: ({ user, mark }) =>
    [{}, { query: mark }, { query: 'refund', maxScore: 0.5 }, { userId: user }, { result: 'failed' as const }].map(
      (query) => [{ ...below, ...query }],
    ),
  getRun: ({ run, unmatched }) => [run, unmatched].map((id) => [{}, id]),
  listRunLessons: ({ run }) => [[{ includeOtherScopes: 'true' }, run]],

  estimateTry: tries,
  tryChange: tries,
  startRun: ({ user }) => [[{ input: 'I want a refund', userId: user }]],
  endRun: ({ run }) => [[{ output: 'Overwritten.' }, run]],
  giveFeedback: ({ run }) => [[{ score: 1 }, run]],
  withdrawFeedback: ({ run }) => [[{ trusted: true }, run]],
  retryRun: ({ failedRun }) => [[{}, failedRun]],
  vote: ({ lesson }) => [[{ id: lesson, vote: 'harmful' }]],
  proposeLesson: ({ run }) => [[{ content: 'Keep answers short.', runId: run }]],
  applyDelta: ({ lesson }) => [[{ operations: [{ type: 'retire', id: lesson }] }]],
  approveProposal: ({ proposal, ownLesson }) => [proposal, ownLesson].map((id) => [{}, id]),
  rejectProposal: ({ proposal, ownLesson }) => [proposal, ownLesson].map((id) => [{}, id]),
  undoRevision: () => [[{ revision: 1 }]],
  rollback: () => [[{ revision: 0 }]],
  forget: ({ run, user }) => [[{ runId: run }], [{ userId: user }], [{ wholeScope: true }]],
};

/** These give no user's text. */
const withoutText = /^(getAccess|getOpenApi|getPolicy|getStats|getToday|getElsewhere|listScopes|listTenants)$/;

/** Like the root's shared lessons, a user's own lessons there go with that user into every tenant. */
const sendsLessons = /^(getPlaybookText|getPlaybook|searchPlaybook|startRun) /;

/** Goes through the whole route table, with the root and two tenants in one store. */
export function testTenantsApart(openStore: () => Store): void {
  const names = Object.keys(routes) as RouteName[];
  const [reads, writes] = (['GET', 'POST'] as const).map((method) =>
    names.filter((name) => routes[name].method === method),
  ) as [RouteName[], RouteName[]];

  it('covers every route', () => expect(Object.keys(probes).sort()).toEqual(names.toSorted()));

  it('refuses each route to the wrong key, and shows a tenant nothing of another, even by its ids', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date('2030-03-30T12:00:00Z'), shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const ace = teachableAce(openStore());
    const handler = createHandler({ ace, keys: Object.values(keys) });
    /** Each route's answers, as a status and a body. */
    async function ask(chosen: RouteName[], of: Marked, as: Key | null, scope?: string): Promise<Map<string, string>> {
      const answers = new Map<string, string>();
      for (const name of chosen) {
        for (const [index, [input, id]] of probes[name](of).entries()) {
          const response = await handler(requestFor(name, input, { as, id, ...(scope && { scope }) }));
          answers.set(`${name} ${index}`, `${response.status} ${await response.text()}`);
        }
      }
      return answers;
    }
    const where = (answers: Map<string, string>, pattern: RegExp): string[] =>
      [...answers].filter(([, answer]) => pattern.test(answer)).map((entry) => entry.join(': ').slice(0, 600));
    const aMinuteLater = (): unknown => vi.setSystemTime(Date.now() + 61_000);

    const root = await fill(ace, [], 'rootmark', 'warranty');
    const acme = await fill(ace, ['acme'], 'acmemark', 'deadline');
    aMinuteLater();
    const alone = await ask(reads, acme, 'admin');
    const globex = await fill(ace, ['globex'], 'globexmark', 'delay');
    aMinuteLater();

    // The probes do reach the text when its owner sends them.
    const owned = await ask([...reads, 'tryChange'], globex, 'rival');
    expect(where(owned, /^[^2]/)).toEqual([]);
    const reached = new Set(where(owned, /^200 .*globexmark/s).map((line) => line.split(' ')[0]));
    expect([...reached]).toEqual([...reads.filter((name) => !withoutText.test(name)), 'tryChange']);

    // No count, group or search result has moved for what another tenant did.
    expect(await ask(reads, acme, 'admin')).toEqual(alone);
    expect(where(alone, /rootmark/)).toEqual([]);

    expect(where(await ask(names, acme, null), /^(?!401)/)).toEqual([]);
    for (const role of roles) {
      const stronger = names.filter((name) => roles.indexOf(routes[name].role) > roles.indexOf(role));
      expect(where(await ask(stronger, acme, role), /^(?!403)/)).toEqual([]);
    }
    for (const [as, scope] of [
      ['rival', 'acme'],
      ['below', 'acme'],
      ['rival', '/'],
    ] as const) {
      expect(where(await ask(names, acme, as, scope), /^(?!403)/)).toEqual([]);
    }

    const before = await ask(reads, globex, 'rival');
    for (const chosen of [reads, writes]) {
      for (const other of [globex, root]) {
        for (const as of ['read', 'ann', 'below', 'admin'] as const) {
          const answers = await ask(chosen, other, as);
          for (const [probe, answer] of answers) {
            if (sendsLessons.test(probe)) answers.set(probe, answer.replaceAll('Always greet rootmark', ''));
          }
          expect(where(answers, /globex|rootmark|^5/), `${as} with ${other.mark}`).toEqual([]);
        }
      }
    }
    // Nor have those writes touched the other tenant, or the lesson that it inherits.
    await ace.flush();
    expect(await ask(reads, globex, 'rival')).toEqual(before);
  });
}
