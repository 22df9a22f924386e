import { describe, expect, it } from 'vitest';
import { contentsOf, dumpOf, faithful, httpError, type Setup, setUp } from '../../test/setup.ts';
import { ask, trial } from '../../test/shop.ts';
import { createAce, type Message, type ModelRequest, memoryStore, type TrialOptions } from '../index.ts';
import { estimateTry } from '../inspect/index.ts';

const days45 = 'We accept a return for 45 days.';

describe('playbook.try', () => {
  async function shop(): Promise<Setup & { ids: string[] }> {
    const setup = setUp({ successSampleRate: 0, review: 'all' }, { trial, judge: { verdict: 'wrong' } });
    const ids = [
      await ask(setup.ace, 'How long do I have to return it?', { comment: days45 }),
      await ask(setup.ace, 'What does shipping cost?', { score: 1 }),
    ];
    return { ...setup, ids };
  }

  it('gives what a text fixes and breaks, with the answers, and changes nothing', async () => {
    const { ace, playbook, ids } = await shop();
    const runs = await ace.runs.list();
    expect(await playbook.try({ add: 'Always say 45 days.' }, { runs: ids })).toMatchObject({
      rows: [
        { runId: ids[0], before: { output: 'You have 30 days to return it.', passes: false }, after: { passes: true } },
        { runId: ids[1], before: { passes: true }, after: { output: 'Always say 45 days.', passes: false } },
      ],
      ...{ fixed: [0], broken: [1], unscored: [], gain: 0, verdict: 'cannot tell' },
    });
    expect([await playbook.history(), await ace.runs.list()]).toEqual([[], runs]);
  });

  it('tries a proposal, and the removal of a live bullet', async () => {
    const { playbook } = await shop();
    const [{ id = '' } = {}] = await playbook.proposals();
    expect(await playbook.try({ proposal: id })).toMatchObject({ fixed: [0], broken: [], gain: 0.5 });
    const [{ id: bulletId = '' } = {}] = (await playbook.approve(id)).applied;
    expect(await playbook.try({ remove: bulletId })).toMatchObject({ fixed: [], broken: [0], gain: -0.5 });
  });

  it('tries an edit in place of the live text, and a proposal in other words', async () => {
    const { playbook } = await shop();
    const [{ id = '' } = {}] = await playbook.proposals();
    expect(await playbook.try({ proposal: id, content: 'Always say 45 days.' })).toMatchObject({ broken: [1] });
    const [{ id: edit = '' } = {}] = (await playbook.approve(id)).applied;
    // The agent would still follow the old text, if that had stayed.
    expect(await playbook.try({ edit, content: 'Be polite.' })).toMatchObject({ fixed: [], broken: [0] });
    expect(await contentsOf(playbook)).toEqual([days45]);
  });

  const examples = [...'abcdefgh'].map((item) => ({ input: `May I return item ${item}?`, expected: '45 days' }));

  it('tells its progress, and costs about what was estimated', async () => {
    const { ace, playbook, calls } = await shop();
    const [told, earlier] = [[] as string[], calls('trial').length];
    const tokens = async (): Promise<number> => {
      const { inputTokens = 0, outputTokens = 0 } = (await ace.stats({ days: 1 })).days[0]?.usage.trial ?? {};
      return inputTokens + outputTokens;
    };
    const [spent, estimate] = [await tokens(), await estimateTry(ace, [], { add: days45 }, {})];
    expect(calls('trial')).toHaveLength(earlier);
    await playbook.try({ add: days45 }, { onProgress: ({ done, total }) => told.push(`${done}/${total}`) });
    expect(told).toEqual(['0/2', '1/2', '2/2']);
    expect(estimate).toMatchObject({ runs: 2, calls: calls('trial').length - earlier });
    expect(estimate.tokens / ((await tokens()) - spent)).toBeCloseTo(1, 0);
  });

  it.each(['replay', 'agent'])("aborts the %s's calls in flight when stopped, and starts no more", async (who) => {
    const [stop, signals] = [new AbortController(), [] as (AbortSignal | undefined)[]];
    const hang = ({ signal }: { signal?: AbortSignal | undefined }): Promise<string> => {
      if (signals.push(signal) === 2) stop.abort(new Error('Enough'));
      return new Promise(() => undefined);
    };
    const agent: TrialOptions = { generate: (_, given) => hang(given) };
    const { playbook, errors } = setUp({ concurrency: 2, ...(who === 'agent' && { trial: agent }) }, { trial: hang });
    await expect(playbook.try({ add: days45 }, { examples, signal: stop.signal })).rejects.toThrow('Enough');
    expect([signals.map((signal) => signal?.aborted), errors]).toEqual([[true, true], []]);
  });

  it('stops at an outage, and at the daily budget', async () => {
    const down = setUp({ concurrency: 2 }, { trial: httpError(503) });
    await expect(down.playbook.try({ add: days45 }, { examples })).rejects.toMatchObject({ code: 'model-failed' });
    expect(down.model.requests.length).toBeLessThanOrEqual(2);
    const poor = setUp({ concurrency: 1, dailyTokenBudget: 1 }, { trial });
    await expect(poor.playbook.try({ add: days45 }, { examples })).rejects.toMatchObject({ code: 'budget-spent' });
    expect(poor.model.requests).toHaveLength(1);
  });

  it('answers an imported conversation at the exchange in which a call failed', async () => {
    const { ace, playbook } = setUp({}, { reflector: { key_insight: '' }, trial, judge: { verdict: 'wrong' } });
    const history: Message[] = [
      { role: 'user', text: 'Book room 4.' },
      { role: 'assistant', text: 'Sorry.', toolCalls: [{ name: 'book', input: { room: 4 }, error: 'It is taken.' }] },
    ];
    await ace.runs.import([{ id: 'talk', history, input: 'Goodbye.', output: 'Bye.' }]);
    expect((await playbook.try({ add: 'Look before you book.' })).rows).toMatchObject([
      { runId: 'talk', input: 'Book room 4.' },
    ]);
  });

  it('says so when there is no model', async () => {
    const playbook = createAce({ name: 'test', learning: 'external' }).playbook();
    await expect(playbook.try({ add: days45 }, { examples })).rejects.toThrow('There is no model');
  });

  it('finds a gain on examples, and leaves out those that it cannot score', async () => {
    const { playbook } = await shop();
    const report = await playbook.try({ add: days45 }, { examples: [...examples, { input: 'Hello' }] });
    expect(report).toMatchObject({ gain: 1, verdict: 'better', unscored: [8] });
    expect(report.interval[0]).toBeGreaterThan(0);
  });

  it.each<[object, object, string]>([
    [{ remove: 'general-00009' }, {}, 'No live lesson'],
    [{ edit: 'general-00009', content: 'A rule.' }, {}, 'No live lesson'],
    [{ proposal: 'p-1' }, {}, 'no proposal'],
    [{ add: 'A rule.' }, { runs: ['nope'] }, 'no run nope'],
    [{ add: 'A rule.', remove: 'x' }, {}, 'must be one of'],
    [{ add: 'A rule.' }, { runs: 5, examples: [{ input: 'Q' }] }, 'not both'],
    [{ add: 'A rule.' }, {}, 'no stored run'],
  ])('refuses %j with %j', async (change, options, message) => {
    const { playbook, model } = setUp();
    await expect(playbook.try(change as { add: string }, options)).rejects.toThrow(message);
    expect(model.requests).toEqual([]);
  });
});

describe('refine with consolidate', () => {
  const things = ['lens', 'strap', 'tripod'];
  const narrow = things.map((thing) => `When a ${thing} has arrived broken, answer damage_claim.`);
  const general = 'When anything has arrived broken, answer damage_claim.';
  /** It follows a lesson whose subject is in the question. */
  const classifier = ({ system, prompt }: ModelRequest): string => {
    const subjects = [...system.matchAll(/^- When (?:a )?(\w+).*answer (\w+)/gm)];
    const fits = ([, subject = '']: string[]): boolean =>
      prompt.includes(subject === 'anything' ? 'broken' : subject === 'asked' ? ' ' : subject);
    return subjects.find(fits)?.[2] ?? 'other';
  };

  async function taught(rule: string): Promise<Setup & { dump(): Promise<string> }> {
    const store = memoryStore();
    const setup = setUp(
      { store, successSampleRate: 0 },
      {
        trial: classifier,
        judge: { verdict: 'wrong' },
        reflector: ({ prompt }) => ({
          key_insight: narrow[things.findIndex((thing) => prompt.includes(`"My ${thing}`))],
        }),
        curator: (request) =>
          request.prompt.includes('# Bullet 1') ? { key_insight: rule } : faithful.curator(request),
      },
    );
    await setup.ace.learn([{ input: 'Where is the shop?', output: 'other', feedback: { expected: 'other' } }]);
    for (const id of things) {
      await setup.ace.learn([
        { id, input: `My ${id} is broken, says Xyzzy.`, output: 'other', feedback: { expected: 'damage_claim' } },
      ]);
    }
    expect(await contentsOf(setup.playbook)).toEqual(narrow);
    return { ...setup, dump: () => dumpOf(store) };
  }

  it('merges narrow lessons into a rule that passes on all their runs, and keeps their sources', async () => {
    const { playbook, calls } = await taught(general);
    const before = calls('curator').length;
    await playbook.refine();
    expect(calls('curator')).toHaveLength(before);
    expect((await playbook.refine({ consolidate: true })).consolidations).toMatchObject([{ outcome: 'merged' }]);
    expect((await playbook.get()).bullets).toMatchObject([{ content: general, sources: things }]);
    expect((await playbook.refine({ consolidate: true })).consolidations).toEqual([]);
  });

  it.each([
    ['When a lens has arrived broken or bent, answer damage_claim.', 'does not pass on run strap'],
    ['When asked, answer damage_claim.', 'breaks run'],
    ['When anything of Xyzzy is broken, answer damage_claim.', 'a name or a number'],
    ['', 'no one rule'],
  ])('refuses "%s"', async (rule, reason) => {
    const { playbook } = await taught(rule);
    const { consolidations } = await playbook.refine({ consolidate: true });
    expect(consolidations).toMatchObject([{ outcome: 'refused', reason: expect.stringContaining(reason) }]);
    expect(await contentsOf(playbook)).toEqual(narrow);
  });

  it("gives the other runs their lessons back when one of the rule's is forgotten", async () => {
    const { ace, playbook, dump } = await taught(general);
    await playbook.refine({ consolidate: true });
    await ace.forget({ runId: 'strap' });
    expect(await contentsOf(playbook)).toEqual([narrow[0], narrow[2]]);
    expect(await dump()).not.toMatch(/strap|anything/);
  });
});
