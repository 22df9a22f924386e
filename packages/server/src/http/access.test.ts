import { describe, expect, it } from 'vitest';
import { keys, requestFor, setUp } from '../../test/api.ts';
import { roles } from '../api/route.ts';
import { type RouteName, routes } from '../api/routes.ts';
import { createHandler, type HandlerOptions } from './create-handler.ts';

const names = Object.keys(routes) as RouteName[];

describe.each(names)('%s', (name) => {
  const { role, method } = routes[name];

  it('refuses no key, a wrong key, a weaker key and the key of another scope', async () => {
    const { refusal } = setUp();
    expect(await refusal(name, {}, { as: null })).toBe('401 unauthorized');
    expect(await refusal(name, {}, { headers: { authorization: `Bearer ${keys.admin.key}x` } })).toBe(
      '401 unauthorized',
    );
    for (const as of roles.slice(0, roles.indexOf(role))) expect(await refusal(name, {}, { as })).toBe('403 forbidden');
    for (const as of ['rival', 'below'] as const) {
      for (const scope of ['acme', '["acme"]', 'acme/sales', '/']) {
        expect(await refusal(name, {}, { as, scope })).toBe('403 forbidden');
      }
    }
    expect(await refusal(name, {}, { scope: 'acme-2' })).toBe('403 forbidden');
  });

  it('lets its own role in, in its scope and below', async () => {
    const { refusal } = setUp();
    for (const scope of ['acme', 'acme/billing']) {
      expect(await refusal(name, {}, { as: role, scope })).toMatch(/^(200|400|404) /);
    }
  });

  it('refuses another origin, and a write that is not JSON', async () => {
    const { refusal } = setUp();
    for (const origin of ['http://localhost:8080', 'https://other.example', 'null']) {
      expect(await refusal(name, {}, { headers: { origin } })).toBe('403 forbidden');
    }
    if (method !== 'POST') return;
    const headers = { 'content-type': 'text/plain; application/json' };
    expect(await refusal(name, {}, { headers })).toBe('415 unsupported-media-type');
  });
});

it('opens only these routes to keys below admin', () => {
  const openTo = (role: string): string[] => names.filter((name) => routes[name].role === role);
  expect(openTo('read')).toEqual(['getAccess', 'getOpenApi', 'getPlaybookText', 'getPlaybook', 'searchPlaybook']);
  expect(openTo('write')).toEqual(['startRun', 'endRun', 'giveFeedback', 'withdrawFeedback', 'vote', 'proposeLesson']);
});

it('takes its own origin, also behind a proxy', async () => {
  const { call } = setUp();
  await call('getAccess', {}, { headers: { origin: 'http://localhost' } });
  const headers = { origin: 'https://app.example', 'sec-fetch-site': 'same-origin' };
  expect(await call('getAccess', {}, { headers })).toEqual({
    name: 'support',
    role: 'admin',
    scope: ['acme'],
    learning: 'external',
  });
});

describe('tenants', () => {
  it("finds none of another tenant's runs, bullets or proposals by their ids", async () => {
    const { call, refusal, teach } = setUp();
    const id = await teach('Refunds take five days.', { as: 'admin' }, 'ann');
    await teach('Send people to https://refunds.example now.');
    const bullet = (await call('getPlaybook')).bullets[0]?.id;
    const proposal = (await call('listProposals')).proposals[0]?.id;
    expect([bullet, proposal]).not.toContain(undefined);

    const as = 'rival';
    for (const name of ['getRun', 'endRun', 'retryRun'] as const) {
      expect(await refusal(name, {}, { as, id })).toBe('404 not-found');
    }
    expect(await refusal('getStory', {}, { as, id: bullet })).toBe('404 not-found');
    expect(await refusal('vote', { id: bullet, vote: 'harmful' }, { as })).toBe('404 not-found');
    expect(await refusal('approveProposal', {}, { as, id: proposal })).toBe('404 not-found');
    expect(await call('listRuns', { includeBelow: 'true' }, { as })).toEqual({ runs: [] });
    expect(await call('listProposals', { includeBelow: 'true' }, { as })).toEqual({ proposals: [], total: 0 });
    expect(await call('giveFeedback', { score: 1 }, { as, id })).toEqual({ known: false });
    expect(await call('forget', { userId: 'ann' }, { as })).toMatchObject({ runs: 0, bullets: 0 });
    expect((await call('getRun', {}, { id })).feedback).toMatchObject([{ score: 0 }]);
  });

  it('shows the text of an inherited bullet, and nothing that stands behind it', async () => {
    const { ace, call, refusal, teach } = setUp();
    const runId = await teach('Refunds take 5 days.', { as: 'root' }, 'hidden-user');
    const id = (await ace.playbook().get()).bullets[0]?.id as string;
    await ace.playbook().apply([
      { type: 'update', id, metadata: { ticket: 'hidden-ticket', contexts: ['hidden-input'], errorPattern: 'Late' } },
      { type: 'vote', id, vote: 'helpful', voter: 'hidden-voter', note: 'hidden-note' },
    ]);
    await call('vote', { id, vote: 'helpful', note: 'ours' });
    const hidden = new RegExp(`hidden|No idea|${runId}`);
    expect(JSON.stringify(await call('getStory', {}, { as: 'root', id }))).toMatch(hidden);

    const story = await call('getStory', {}, { id });
    expect(story).toMatchObject({ bullet: { metadata: { errorPattern: 'Late' } }, votes: [{ note: 'ours' }] });
    const seen = [story, await call('getPlaybook'), await call('searchPlaybook', { query: 'refunds' })];
    await call('applyDelta', { operations: [{ type: 'retire', id }] });
    seen.push(await call('getStory', {}, { id }), await call('getPlaybook', { includeRetired: 'true' }));
    for (const body of seen) expect(JSON.stringify(body)).toContain('Refunds take 5 days.');
    expect(JSON.stringify([seen, await call('listHistory'), await call('getDiff')])).not.toMatch(hidden);

    await ace.playbook().apply([{ type: 'retire', id }]);
    expect(await refusal('getStory', {}, { as: 'rival', id })).toBe('404 not-found');
  });

  it('keeps a bullet that a scope between has retired from the keys below that', async () => {
    const { call, refusal } = setUp();
    const { applied } = await call(
      'applyDelta',
      { operations: [{ type: 'add', content: 'Be brief.' }] },
      { as: 'root' },
    );
    const id = applied[0]?.id as string;
    await call('applyDelta', { operations: [{ type: 'retire', id }] });
    expect((await call('getStory', {}, { id })).bullet.status).toBe('retired');
    expect(await refusal('getStory', {}, { as: 'below', id })).toBe('404 not-found');
  });

  it('gives weaker keys no run ids and no retired bullets', async () => {
    const { call, refusal, teach } = setUp();
    const id = await teach('Refunds take five days.', { as: 'admin' });
    expect((await call('getPlaybook')).bullets).toMatchObject([{ sources: [id] }]);
    for (const as of ['read', 'write'] as const) {
      expect((await call('getPlaybook', {}, { as })).bullets).toMatchObject([{ sources: [] }]);
      expect((await call('searchPlaybook', { query: 'refunds' }, { as })).bullets).toMatchObject([{ sources: [] }]);
      expect(await refusal('getPlaybook', { includeRetired: true }, { as })).toBe('403 forbidden');
    }
  });

  it('holds a key that is tied to a user to that user', async () => {
    const { call, refusal } = setUp();
    const own = await call('startRun', { input: 'Hello' }, { as: 'ann' });
    expect(await call('getRun', {}, { id: own.id })).toMatchObject({ userId: 'ann' });
    await call('giveFeedback', { score: 1 }, { as: 'ann', id: own.id });
    for (const source of ['metric', 'studio']) {
      expect(await refusal('giveFeedback', { score: 1, source }, { as: 'ann', id: own.id })).toBe('403 forbidden');
    }
    expect(await refusal('startRun', { input: 'Hello', userId: 'bob' }, { as: 'ann' })).toBe('403 forbidden');
    const { id } = await call('startRun', { input: 'Hello', userId: 'bob' }, { as: 'write' });
    expect(await refusal('endRun', {}, { as: 'ann', id })).toBe('404 not-found');
    expect(await refusal('giveFeedback', { score: 0 }, { as: 'ann', id })).toBe('404 not-found');
    expect(await refusal('proposeLesson', { content: 'Be brief.', runId: id }, { as: 'ann' })).toBe('404 not-found');
  });
});

describe('options', () => {
  const { key } = keys.admin;

  it.each([
    [{}, /needs `keys`/],
    [{ keys: [] }, /needs `keys`/],
    [{ keys: [{ ...keys.admin, key: 'admin...' }] }, /keys.0.key: must be 32/],
    [{ keys: [{ ...keys.admin, key: undefined }] }, /keys.0.key: must be 32/],
    [{ keys: [{ key, role: 'admin' }] }, /keys.0.scope/],
    [{ keys: [{ key, role: 'admin', scope: [''] }] }, /keys.0.scope/],
    [{ keys: [{ ...keys.read, [key]: 'admin' }] }, /no unknown field/],
    [{ keys: [keys.admin, { ...keys.read, key }] }, /same key twice/],
    [{ keys: [keys.admin], basePath: 'api' }, /basePath/],
  ])('refuses %j, and quotes no key', (options, message) => {
    const create = (): unknown => createHandler({ ace: setUp().ace, ...options } as HandlerOptions);
    expect(create).toThrow(message);
    expect(create).not.toThrow('admin...');
  });

  it('runs without keys only as far as `anonymous` says', async () => {
    const handler = createHandler({ ace: setUp().ace, anonymous: { role: 'read', scope: ['acme'] } });
    expect((await handler(requestFor('getPlaybookText', {}, { as: null }))).status).toBe(200);
    expect((await handler(requestFor('listRuns', {}, { as: null }))).status).toBe(403);
  });

  it("leaves the app's own Authorization header alone, unless there are keys", async () => {
    const options = { ace: setUp().ace, anonymous: { role: 'read', scope: ['acme'] } } as const;
    const request = requestFor('getPlaybookText', {}, { headers: { authorization: 'Bearer a-session-of-the-app' } });
    expect((await createHandler(options)(request)).status).toBe(200);
    expect((await createHandler({ ...options, keys: [keys.admin] })(request)).status).toBe(401);
  });
});
