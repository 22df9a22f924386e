import { describe, expect, it } from 'vitest';
import { setUp } from '../test/api.ts';
import { createFeedbackHandler, createStudioHandler } from './index.ts';

const request = (path: string, user?: string, body?: object, headers: object = {}): Request =>
  new Request(`http://shop.test${path}`, {
    headers: { ...(user && { cookie: user }), 'content-type': 'application/json', ...headers },
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  });
const userOf = ({ headers }: Request): string | null => headers.get('cookie');

describe('createStudioHandler', () => {
  const verdicts: Record<string, unknown> = {
    staff: true,
    acme: { role: 'admin', scope: ['acme'] },
    customer: false,
    session: { id: 'ann', role: 'admin', scope: [] },
    truthy: 'yes',
  };
  const isStaff = (asked: Request): boolean => verdicts[userOf(asked) ?? ''] as boolean;

  it.each([undefined, 'customer', 'session', 'truthy'])('gives %s nothing', async (user) => {
    const handler = createStudioHandler({ ace: setUp().ace, basePath: '/ace', isStaff });
    for (const path of ['/ace', '/ace/icon.svg', '/ace/v1/playbook', '/ace/v1/runs']) {
      expect((await handler(request(path, user))).status, path).toBe(403);
    }
  });

  it('refuses all without a check', async () => {
    const handler = createStudioHandler({ ace: setUp().ace } as never);
    expect((await handler(request('/v1/access', 'staff'))).status).toBe(403);
  });

  it("keeps a tenant's staff to that tenant, and other sites' pages out", async () => {
    const handler = createStudioHandler({ ace: setUp().ace, basePath: '/ace', isStaff });
    const delta = { operations: [{ type: 'add', content: 'Be brief.' }] };
    const asked = [
      request('/ace/v1/deltas', 'staff', delta),
      request('/ace/v1/runs', 'acme'),
      request('/ace/v1/runs?scope=/', 'acme'),
      request('/ace/v1/deltas', 'staff', delta, { origin: 'http://other.test' }),
    ];
    expect((await Promise.all(asked.map(handler))).map(({ status }) => status)).toEqual([200, 200, 403, 403]);
  });
});

describe('createFeedbackHandler', () => {
  async function shop(): Promise<{
    rate(user: string | undefined, body: object, headers?: object): Promise<number>;
    given(): Promise<unknown>;
  }> {
    const { ace } = setUp();
    const { runId } = await ace.record({ input: 'Hello', output: 'Hi.', userId: 'ann', scope: ['acme'] });
    const scope = (asked: Request): string[] => [asked.headers.get('tenant') ?? 'acme'];
    const handler = createFeedbackHandler({ ace, userId: userOf, scope });
    return {
      rate: async (user, body, headers) =>
        (await handler(request('/feedback', user, { runId, ...body }, headers))).status,
      given: async () => (await ace.runs.get(runId, { scope: ['acme'] }))?.feedback,
    };
  }

  it("merges a user's thumb and comment, and takes them back", async () => {
    const { rate, given } = await shop();
    expect([await rate('ann', { score: 0 }), await rate('ann', { comment: 'Too short.' })]).toEqual([200, 200]);
    expect(await given()).toMatchObject([{ score: 0, comment: 'Too short.', source: 'user' }]);
    expect([await rate('ann', { withdraw: true }), await given()]).toEqual([200, []]);
  });

  it.each<[string, string | undefined, object, object, number]>([
    ['nobody', undefined, {}, {}, 403],
    ['another user', 'bob', {}, {}, 404],
    ["another tenant's user of that name", 'ann', {}, { tenant: 'globex' }, 404],
    ['a claim to be trusted', 'ann', { trusted: true }, {}, 400],
    ['a score out of range', 'ann', { score: 5 }, {}, 400],
    ["another site's page", 'ann', {}, { origin: 'http://other.test' }, 403],
    ['a huge body', 'ann', { comment: 'x'.repeat(70_000) }, {}, 413],
  ])('takes nothing from %s', async (_, user, body, headers, status) => {
    const { rate, given } = await shop();
    expect([await rate(user, { score: 0, ...body }, headers), await given()]).toEqual([status, []]);
  });
});
