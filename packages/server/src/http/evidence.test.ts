import type { ModelRequest } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { type Api, requestFor, setUp } from '../../test/api.ts';
import type { ApiOutput } from '../index.ts';
import { listen } from '../node/index.ts';

const lesson = 'Refunds take 5 days.';
const answer = ({ system }: ModelRequest): string => (system.includes(lesson) ? lesson : 'No idea.');
const change = { add: lesson };

/** With a run in acme that wants the lesson, and has not been learned from. */
async function withRun(trial: (request: ModelRequest) => string | Error | Promise<string>): Promise<Api> {
  const api = setUp({
    generator: scriptedModel({ trial }),
    judge: scriptedModel({ judge: { verdict: 'wrong' } }),
    successSampleRate: 0,
  });
  await api.ace.learn([{ scope: ['acme'], input: 'When?', output: lesson, feedback: { score: 1 } }]);
  return api;
}

const linesOf = async (response: Response): Promise<ApiOutput<'tryChange'>[]> =>
  (await response.text())
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

describe('POST /v1/try', () => {
  it('streams its progress and then the report, and is counted', async () => {
    const { handler, call } = await withRun(answer);
    expect(await call('estimateTry', { change })).toMatchObject({ runs: 1, calls: 2 });
    const response = await handler(requestFor('tryChange', { change }));
    expect(response.headers.get('content-type')).toBe('application/x-ndjson');
    expect(await linesOf(response)).toMatchObject([
      { type: 'progress', done: 0, total: 1 },
      { type: 'progress', done: 1, total: 1 },
      { type: 'report', fixed: [0], rows: [{ before: { output: 'No idea.' }, after: { output: lesson } }] },
    ]);
    expect((await call('getStats', { days: 1 })).days[0]?.usage.trial.calls).toBe(2);
    expect(await call('getOpenApi')).toHaveProperty([
      'paths',
      '/v1/try',
      'post',
      'responses',
      200,
      'content',
      'application/x-ndjson',
    ]);
  });

  it('refuses with a status before it begins, and ends with an error after', async () => {
    const { handler, refusal } = await withRun(() => Object.assign(new Error('sk-secret'), { status: 503 }));
    expect(await refusal('tryChange', { change }, { as: 'rival' })).toBe('404 not-found');
    expect(await setUp({ model: undefined }).refusal('tryChange', { change })).toBe('400 invalid-input');
    const lines = await linesOf(await handler(requestFor('tryChange', { change })));
    expect(lines.at(-1)).toEqual({
      type: 'error',
      error: { code: 'unavailable', message: expect.stringMatching(/model failed\. HTTP 503/) },
    });
  });

  it.each(['the body is cancelled', 'the request is aborted', 'the socket closes'])(
    'aborts the model call when %s',
    async (how) => {
      const asked = Promise.withResolvers<AbortSignal | undefined>();
      const { handler, errors } = await withRun(({ signal }) => new Promise(() => asked.resolve(signal)));
      const server = await listen(handler, { port: 0 });
      onTestFinished(() => server.close());
      const [stop, { method, headers }] = [new AbortController(), requestFor('tryChange')];
      const request = new Request(`${server.url}/v1/try`, {
        method,
        headers,
        body: JSON.stringify({ change }),
        signal: stop.signal,
      });
      const reader = (await (how === 'the socket closes' ? fetch : handler)(request)).body?.getReader();
      expect(new TextDecoder().decode((await reader?.read())?.value)).toContain('"done":0');
      const signal = await asked.promise;
      expect(signal?.aborted).toBe(false);
      if (how === 'the body is cancelled') await reader?.cancel();
      else stop.abort();
      await expect.poll(() => signal?.aborted).toBe(true);
      expect(errors).toEqual([]);
      // Without a reference, a request's signal may be collected before it is aborted.
      expect(request.bodyUsed).toBe(true);
    },
  );

  it('repeats its last line while the model is slow, so that a proxy keeps the connection', async () => {
    const { handler } = await withRun(() => new Promise(() => undefined));
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const reader = (await handler(requestFor('tryChange', { change }))).body?.getReader();
    const first = await reader?.read();
    await vi.advanceTimersByTimeAsync(15_000);
    expect(await reader?.read()).toEqual(first);
    await reader?.cancel();
  });
});

describe('tenants', () => {
  it("gives the counts of an inherited lesson's trial, and none of its text or runs", async () => {
    const { call, refusal, teach, ace } = await withRun(answer);
    const runId = await teach(lesson, { as: 'root', scope: '/' });
    const id = (await call('getPlaybook')).bullets[0]?.id;
    const effect = { from: 'trial', runs: 1, fixed: 1, broken: 0 };
    expect(await call('getBulletEvidence', {}, { as: 'root', id })).toMatchObject({
      trial: { fixed: [{ id: runId }], record: { before: 'No idea.', after: lesson } },
    });
    expect(await call('getBulletEvidence', {}, { id })).toEqual({ effect });
    expect((await call('getPlaybook', {}, { as: 'read' })).bullets).toMatchObject([{ effect }]);
    expect(await refusal('tryChange', { change: { remove: id }, runs: [runId] })).toBe('404 not-found');

    await ace.playbook().apply([{ type: 'retire', id: id as string }]);
    expect(await refusal('getBulletEvidence', {}, { id })).toBe('404 not-found');
  });

  it("finds nothing of another tenant's own lessons", async () => {
    const { call, refusal, teach } = await withRun(answer);
    await teach(lesson, { as: 'ann' });
    const [{ id = '', teachers = [] } = {}] = (await call('listOwnLessons')).lessons;
    expect(teachers).toMatchObject([{ userId: 'ann' }]);
    expect(await call('getProposalEvidence', {}, { id })).toMatchObject({ trial: { verdict: 'passed' } });
    for (const as of ['rival', 'below'] as const) {
      for (const query of [{}, { id }, { userId: 'ann' }]) {
        expect(await call('listOwnLessons', query, { as })).toEqual({ lessons: [] });
      }
      expect(await refusal('getProposalEvidence', {}, { as, id })).toBe('404 not-found');
      expect(await refusal('estimateTry', { change: { proposal: id } }, { as })).toBe('404 not-found');
    }
  });
});
