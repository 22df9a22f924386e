import { toStrictJsonSchema } from 'openai/lib/transform';
import { describe, expect, test } from 'vitest';
import { hosts } from '../test/hosts.ts';
import { login, openSqlite, setup } from '../test/setup.ts';

const ok = (text: string) => ({ isError: false, text: expect.stringContaining(text) });
const refused = (text: string) => ({ isError: true, text: expect.stringContaining(text) });
const complete = { name: 'update_progress', input: { tasks: [{ id: 1, status: 'completed' }] } };

describe.each(Object.entries(hosts))('%s', (_, host) => {
  test('a worker saves progress, reads its refusals, and completes a feature only by verifying it', async () => {
    let runs = 0;
    const tests = () => (++runs === 2 ? { passed: false, reason: 'Got 200, expected 401' } : { passed: true });
    const progress = setup({ store: openSqlite(), verifiers: { tests } });
    await progress.features.define(login);
    const task = { id: null, text: 'Build it', status: 'in-progress', reason: null, feature: 'login' };
    const verify = { name: 'verify_feature', input: { feature: 'login' } };

    const { results } = await host(progress.workerTools({ agent: 'coder-1' }), [
      { name: 'update_progress', input: { summary: null, tasks: [task] } },
      complete,
      { name: 'update_progress', input: { summary: 'x'.repeat(2001) } },
      verify,
      { name: 'get_briefing', input: {} },
      verify,
      complete,
      { name: 'get_feature', input: { feature: 'login' } },
    ]);

    expect(results).toEqual([
      ok('Task 1 is in-progress'),
      refused('Feature login is not complete'),
      refused('summary: must be at most 2000 characters'),
      ok('is failing'),
      ok('- Task 1: "Build it", feature login, by coder-1'),
      ok('is complete'),
      ok('Task 1 is completed'),
      ok('Got 200, expected 401'),
    ]);
  });

  test('a verifier cannot choose its name or judge the steps of another', async () => {
    const progress = setup();
    await progress.features.define({ ...login, steps: ['Unit tests', { text: 'Looks right', verifier: 'reviewer' }] });
    const verdict = (input: object) => ({
      name: 'record_verdict',
      input: { feature: 'login', revision: 1, passed: true, reason: null, ...input },
    });

    const { results } = await host(progress.verifierTools('reviewer'), [
      verdict({ step: 1 }),
      verdict({ step: 1, verifier: 'tests' }),
      verdict({ step: 2 }),
    ]);

    expect(results).toMatchObject([
      refused('is for verifier tests, not reviewer'),
      { text: expect.stringContaining('verifier') },
      ok('passed by reviewer'),
    ]);
    expect(await progress.features.history('login')).toMatchObject([{ step: 2, verifier: 'reviewer' }]);
  });

  test("the schemas that it sends need no change for OpenAI's strict mode", async () => {
    const progress = setup({ verifiers: { tests: () => ({ passed: true }) } });
    const tools = [...progress.workerTools({ newFeatureVerifier: 'tests' }), ...progress.verifierTools('qa').slice(-1)];
    const { schemas } = await host(tools, []);
    expect(schemas).toHaveLength(6);
    for (const schema of JSON.parse(JSON.stringify(schemas))) {
      expect(toStrictJsonSchema(structuredClone(schema))).toEqual(schema);
    }
  });
});

test("an agent cannot pass a function's steps through a tracker that lacks the function", async () => {
  const store = openSqlite();
  await setup({ store, verifiers: { tests: () => ({ passed: false }) } }).features.define(login);
  const other = setup({ store });
  const input = { feature: 'login', revision: 1, step: 1, passed: true, reason: null };
  const [host] = Object.values(hosts);

  const { results } = (await host?.(other.verifierTools('tests'), [{ name: 'record_verdict', input }])) ?? {};
  expect(results).toEqual([refused('Verifier tests is a function')]);
  expect(await other.features.history('login')).toEqual([]);
});

test('a worker has no tool that gives a verdict, and adds features only if allowed', () => {
  const names = setup()
    .workerTools()
    .map(({ name }) => name);
  expect(names).toEqual(['get_briefing', 'get_feature', 'update_progress']);
});

test('an agent can add a feature, but not change its steps or pick its verifier', async () => {
  const progress = setup();
  await progress.features.define(login);
  const add = progress.workerTools({ newFeatureVerifier: 'qa' }).find(({ name }) => name === 'add_feature');
  const logout = { id: 'logout', description: 'Log out', steps: ['Cookie is gone', 'Redirects'] };

  expect(await add?.execute(logout)).toContain('1. "Cookie is gone": waits for qa');
  expect(await add?.execute(logout)).toContain('revision 2');
  await expect(add?.execute({ ...logout, steps: ['Redirects'] })).rejects.toThrow('only the app can change it');
  await expect(add?.execute({ ...logout, id: 'login' })).rejects.toThrow('only the app can change it');
  await expect(add?.execute({ ...logout, id: 'other', verifier: 'me' })).rejects.toThrow('"verifier"');
  await expect(add?.execute({ ...logout, id: 'other', steps: [] })).rejects.toThrow('at least one step');
  expect(await progress.features.list()).toMatchObject([{ origin: 'app' }, { origin: 'agent', steps: { length: 2 } }]);
});
