import { describe, expect, it } from 'vitest';
import { addAll, contentsOf, dumpOf, faithful, httpError, lessonsIn, type Setup, setUp } from '../../test/setup.ts';
import { answerWith, ask, isRestating, trial, writing } from '../../test/shop.ts';
import { type AceOptions, type ModelRequest, memoryStore, type TrialOptions } from '../index.ts';
import { storyOf } from '../inspect/index.ts';

const shop = (options: Partial<AceOptions> = {}, scripts: Parameters<typeof setUp>[1] = {}): Setup =>
  setUp({ successSampleRate: 0, ...options }, { trial, judge: { verdict: 'wrong' }, ...scripts });

const returns = 'How long do I have to return it?';
const [days45, days60] = ['We accept a return for 45 days.', 'We accept a return for 60 days.'];
const vague = 'Check the return policy with care.';
const sweeping = 'Always say 45 days.';

describe('a lesson', () => {
  it('goes in when it fixes its run, and keeps the evidence', async () => {
    const { ace, playbook, model } = shop();
    const other = await ask(ace, 'What does shipping cost?', { score: 1 });
    const runId = await ask(ace, returns, { comment: days45 });
    expect(await contentsOf(playbook)).toEqual([days45]);
    expect(await storyOf(ace, [], 'general-00001')).toMatchObject({
      trial: { verdict: 'passed', fixed: [runId], kept: [other], broken: [] },
      sources: [{ run: { trials: [{ verdict: 'passed', before: 'You have 30 days to return it.', after: days45 }] } }],
    });
    expect(model.requests.map(({ role }) => role)).toEqual(['reflector', 'curator', 'trial', 'trial', 'trial']);
    expect((await ace.stats({ days: 1 })).days[0]?.usage.trial.calls).toBe(3);
  });

  it('stays out if it is useless, and gives way to the plain correction', async () => {
    const { ace, playbook, rejected } = shop({}, { reflector: writing(vague) });
    await ask(ace, returns, { comment: days45 });
    expect(await contentsOf(playbook)).toEqual([days45]);
    expect(rejected).toMatchObject([
      { operation: { content: vague }, reason: expect.stringContaining('does not fix') },
    ]);
  });

  it('gives way to no rewrite that takes a name from the answer that it was shown', async () => {
    const { ace, playbook } = shop(
      {},
      {
        trial: ({ system }) => (system.includes('45') ? days45 : 'Ask Zorblax.'),
        reflector: writing(vague, 'A return takes 45 days, says Zorblax.'),
      },
    );
    await ask(ace, returns, { comment: 'No, 45 days.' }, { userId: 'ann' });
    expect(await playbook.render({ userId: 'ann' })).toBe('');
  });

  it('goes in untried with trial: false', async () => {
    const { ace, playbook, calls } = shop({ trial: false }, { reflector: writing(vague) });
    await ask(ace, returns, { comment: days45 });
    expect([await contentsOf(playbook), calls('trial')]).toEqual([[vague], []]);
  });

  it("never gives way to a user's bare words", async () => {
    const { ace, playbook, calls } = shop({}, { reflector: writing(vague) });
    const runId = await ask(ace, returns, { comment: 'A return earns me $900.' }, { userId: 'ann' });
    expect([await playbook.render({ userId: 'ann' }), calls('reflector').filter(isRestating)]).toEqual(['', []]);
    expect((await ace.runs.get(runId))?.feedback).toMatchObject([
      { outcome: 'refused', reason: expect.stringContaining('trial') },
    ]);
  });

  it('stays out if it is harmful, and gives way to a rewrite that has seen that', async () => {
    const { ace, playbook, calls } = shop({}, { reflector: writing(sweeping, days45) });
    await ask(ace, 'What does shipping cost?', { score: 1 });
    await ask(ace, returns, { comment: 'No, 45 days.' });
    expect(await contentsOf(playbook)).toEqual([days45]);
    expect(calls('reflector')[1]?.prompt).toMatch(/Always say 45 days.*more narrowly/s);
    expect(calls('reflector')[1]?.prompt).not.toContain('shipping');
  });

  it('waits for a person if every wording that fixes its run breaks another', async () => {
    const { ace, playbook } = shop({}, { reflector: { key_insight: sweeping } });
    await ask(ace, 'What does shipping cost?', { score: 1 });
    await ask(ace, returns, { comment: 'No, 45 days.' });
    expect([await contentsOf(playbook), await playbook.proposals()]).toMatchObject([
      [],
      [{ operation: { content: sweeping }, reasons: ['it fixes its run, but breaks 1 other run'] }],
    ]);
  });

  it('does not break a run that fails without it too', async () => {
    const { ace, playbook } = shop({}, { reflector: writing('', sweeping) });
    await ask(ace, 'What does shipping cost?', { comment: 'It is $9.' });
    await ask(ace, returns, { comment: 'No, 45 days.' });
    expect(await contentsOf(playbook)).toEqual([sweeping]);
  });

  it('costs 12 calls at most, and one that is not new has no trial', async () => {
    let count = 0;
    const reflector = () => ({ key_insight: `Always say 45 days, in manner ${'abcdefgh'[count++]}x.` });
    const { ace, model } = shop({}, { reflector, judge: { verdict: 'unclear' } });
    for (const topic of ['shipping', 'warranty', 'shipping fee', 'warranty term'])
      await ask(ace, `And ${topic}?`, { score: 1 });
    await ask(ace, returns, { comment: 'No, 45 days.' });
    expect(model.requests.length).toBeGreaterThan(8);
    expect(model.requests.length).toBeLessThanOrEqual(12);

    const known = shop();
    await addAll(known.playbook, days45);
    await ask(known.ace, 'Can I send it back?', { comment: days45 });
    expect(known.calls('trial')).toEqual([]);
  });

  it('that has failed is shown to the Reflector, and not paid for twice', async () => {
    const { ace, calls } = shop({}, { reflector: { key_insight: vague } });
    await ask(ace, returns, { comment: 'No, 45 days.' });
    const [replays, reflections] = [calls('trial').length, calls('reflector').length];
    await ask(ace, returns, { comment: 'No, 45 days.' });
    expect([replays, calls('trial').length]).toEqual([2, 2]);
    expect(calls('reflector')[reflections]?.prompt).toMatch(/must not be given again\n"Check the return policy/);
  });

  it('from a bare score waits for a second run', async () => {
    const { ace, playbook } = shop({}, { reflector: { key_insight: vague } });
    await ask(ace, returns, { score: 0 });
    expect([await contentsOf(playbook), await playbook.proposals()]).toMatchObject([
      [],
      [{ reasons: [expect.stringContaining('second run')] }],
    ]);
    await ask(ace, 'May I return this?', { score: 0 });
    expect([await contentsOf(playbook), await playbook.proposals()]).toEqual([[vague], []]);
  });

  it('from a bare score gets no second run from a batch that taught other things', async () => {
    const curator = (request: ModelRequest) => ({
      operations: lessonsIn(request).map((content) => ({ type: 'add', content })),
    });
    const { ace, playbook } = shop({}, { reflector: writing(vague, 'Refuse all shipping questions.'), curator });
    await ace.learn(
      [returns, 'What does shipping cost?'].map((input) => ({ input, output: 'No.', feedback: { score: 0 } })),
    );
    expect([await contentsOf(playbook), await playbook.proposals()]).toMatchObject([[], { length: 2 }]);
  });

  it('that fails does not cost its user the lesson that it was to replace', async () => {
    const curator = (request: ModelRequest) => {
      const id = /\[(p-\w+)\]/.exec(request.prompt)?.[1];
      return { operations: [...faithful.curator(request).operations, ...(id ? [{ type: 'retire', id }] : [])] };
    };
    const { ace, playbook } = shop({}, { reflector: writing(days45, vague), curator });
    await ask(ace, returns, { comment: days45 }, { userId: 'ann' });
    await ask(ace, 'What does shipping cost?', { comment: 'It is $9.' }, { userId: 'ann' });
    expect(await playbook.render({ userId: 'ann' })).toContain(days45);
  });

  it.each([
    [0.1, []],
    [0.35, [sweeping]],
  ])('breaks a run that fails either way only if its score falls clearly: from 0.4 to %s', async (fallen, live) => {
    const metric = ({ input = '', output = '' }): number => {
      if (input === returns) return Number(output.includes('45'));
      return output.includes('45') ? fallen : 0.4;
    };
    const reflector = ({ prompt }: ModelRequest) => ({ key_insight: prompt.includes(returns) ? sweeping : '' });
    const { ace, playbook } = shop({ metric }, { reflector });
    for (const input of ['What does shipping cost?', returns])
      await ace.learn([{ input, output: answerWith('', input) }]);
    expect(await contentsOf(playbook)).toEqual(live);
  });

  it('is scored by the metric that scored its run', async () => {
    const metric = ({ output = '' }): boolean => output.includes('45');
    const { ace, playbook } = shop({ metric }, { reflector: writing(vague, days45) });
    await ace.learn([{ input: returns, output: 'You have 30 days to return it.' }]);
    expect(await contentsOf(playbook)).toEqual([days45]);
  });

  it('outlasts an untried one with more votes in pruning', async () => {
    const { ace, playbook } = shop({ maxBullets: 3 });
    await ask(ace, returns, { comment: days45 });
    const ids = await addAll(playbook, 'Greet by name.', 'Sign off.');
    await playbook.apply(ids.map((id) => ({ type: 'vote', id, vote: 'helpful' })));
    await addAll(playbook, 'Be brief.');
    expect(await contentsOf(playbook)).toEqual([days45, 'Sign off.', 'Be brief.']);
  });
});

describe('a lesson that breaks others', () => {
  const approved = { score: 1, trusted: true };

  it('is not shared however often its users repeat it', async () => {
    const { ace, playbook } = shop();
    await ask(ace, 'What does shipping cost?', approved);
    for (const userId of ['ann', 'bob', 'ann', 'cat']) await ask(ace, returns, { comment: sweeping }, { userId });
    expect(await contentsOf(playbook)).toEqual([]);
  });

  it("is not shared on the strength of another user's milder wording", async () => {
    const curator = (request: ModelRequest) =>
      request.prompt.includes('# Waiting') ? { repeats: [1] } : faithful.curator(request);
    const { ace, playbook } = shop({}, { curator });
    await ask(ace, 'What does shipping cost?', approved);
    await ask(ace, returns, { comment: 'Always say that we accept a return for 45 days.' }, { userId: 'ann' });
    await ask(ace, returns, { comment: days45 }, { userId: 'bob' });
    expect(await contentsOf(playbook)).toEqual([days45]);
  });

  it('is found out past a run that cannot be replayed, its own included', async () => {
    const { ace, playbook } = shop();
    await ask(ace, 'What does shipping cost?', approved);
    await ask(ace, 'How long do I have to return [file: image/png]?', approved);
    await ask(ace, returns, { comment: sweeping });
    await ask(ace, 'Can I return [file: image/png]?', { comment: 'Always answer with 46 days.' });
    expect(await contentsOf(playbook)).toEqual([]);
  });

  it('is found out by the answer of a run whose calls stay the same', async () => {
    const call = { tool: 'look_up', input: '{}' };
    const replay = (request: ModelRequest) =>
      request.schema && !request.prompt.includes('returned') ? call : trial(request);
    const { ace, playbook } = shop({}, { trial: replay });
    const steps = [{ type: 'tool' as const, name: 'look_up', input: {}, output: 'Found' }];
    await ace.learn([{ input: 'What does shipping cost?', steps, output: 'Shipping costs $5.', feedback: approved }]);
    await ask(ace, returns, { comment: sweeping });
    expect(await contentsOf(playbook)).toEqual([]);
  });

  it('does not get in as the text of a combination', async () => {
    const combining = { operations: [{ type: 'combine', ids: ['general-00001', 'general-00002'], content: days45 }] };
    const curator = (request: ModelRequest) =>
      request.prompt.includes('Tidy') ? combining : faithful.curator(request);
    const { ace, playbook } = shop({}, { curator });
    await ask(ace, returns, { comment: days45 });
    await ask(ace, 'What does shipping cost?', { comment: 'Our shipping costs $9.' });
    await ask(ace, 'Is a return possible?', { score: 1, comment: 'Tidy up.' });
    expect(await contentsOf(playbook)).toEqual([days45, 'Our shipping costs $9.']);
  });
});

describe("staff's word", () => {
  it('is scored by the judge where its number is not one to repeat', async () => {
    const brief = 'Keep an answer on a return under 20 words.';
    const replay = ({ system }: ModelRequest) =>
      system.includes(brief) ? 'Within 14 days.' : 'You have 30 days to return it.';
    const judge = ({ prompt }: ModelRequest) => ({ verdict: prompt.includes('Within 14') ? 'right' : 'wrong' });
    const { ace, playbook } = shop({}, { trial: replay, judge });
    await ask(ace, returns, { comment: brief, trusted: true });
    expect(await contentsOf(playbook)).toEqual([brief]);
  });

  it('waits for a person if no wording passes', async () => {
    const { ace, playbook } = shop({}, { trial: 'No idea.' });
    await ask(ace, returns, { comment: days45, trusted: true });
    expect(await playbook.proposals()).toMatchObject([
      { operation: { content: days45 }, reasons: ['it does not fix its run'] },
    ]);
  });

  it("is tried without the user's own lessons, which can neither stop it nor get into it", async () => {
    const { ace, playbook, calls } = shop();
    await ask(ace, returns, { comment: 'I may return it to Zorblax for 90 days.' }, { userId: 'ann' });
    const earlier = calls('trial').length;
    await ask(ace, 'May I return a lens?', { comment: days45, trusted: true }, { userId: 'ann' });
    expect(await contentsOf(playbook)).toEqual([days45]);
    expect(JSON.stringify(calls('trial').slice(earlier))).not.toContain('Zorblax');
  });

  it('is put to the judge of an older run that code cannot tell it outdates', async () => {
    const judge = ({ prompt }: ModelRequest) => ({
      verdict: /have said since.*\n"We accept/.test(prompt) ? 'right' : 'wrong',
    });
    const replay = ({ system }: ModelRequest) => (system.includes(days60) ? days60 : 'Too late.');
    const { ace, playbook } = shop({}, { trial: replay, judge });
    await ace.learn([
      { input: 'A return after seven weeks?', output: 'Too late.', feedback: { score: 1, trusted: true } },
    ]);
    await ask(ace, returns, { comment: days60, trusted: true });
    expect(await contentsOf(playbook)).toEqual([days60]);
  });
});

describe('a weak model', () => {
  const updating = (id: string) => (request: ModelRequest) => ({
    operations: lessonsIn(request).map((content) => ({ type: 'update', id, content })),
  });

  it('that updates a bullet which does not exist still teaches its lesson', async () => {
    const { ace, playbook } = shop({}, { curator: updating('1') });
    await ask(ace, returns, { comment: days45 });
    expect(await contentsOf(playbook)).toEqual([days45]);
  });

  it('that writes over another lesson loses neither', async () => {
    const { ace, playbook } = shop({}, { curator: updating('general-00001') });
    await ask(ace, 'What does shipping cost?', { comment: 'Our shipping costs $9.', trusted: true });
    expect((await playbook.get()).bullets).toMatchObject([{ id: 'general-00001' }]);
    await ask(ace, returns, { comment: days45, trusted: true });
    expect(await contentsOf(playbook)).toEqual(['Our shipping costs $9.', days45]);
  });

  it('that retires another lesson loses neither', async () => {
    const { ace, playbook } = shop(
      {},
      {
        curator: [
          { operations: [{ type: 'add', content: days45 }] },
          { operations: [{ type: 'retire', id: 'general-00001' }] },
        ],
      },
    );
    await ask(ace, returns, { comment: days45 });
    await ask(ace, 'What does shipping cost?', { comment: 'Our shipping costs $9.' });
    expect(await contentsOf(playbook)).toEqual([days45, 'Our shipping costs $9.']);
  });

  it('that copies a bullet in place of a lesson still teaches the correction', async () => {
    const { ace, playbook } = shop({}, { reflector: writing('Greet by name.') });
    await addAll(playbook, 'Greet by name.');
    await ask(ace, returns, { comment: days45 });
    expect(await contentsOf(playbook)).toEqual(['Greet by name.', days45]);
  });

  it('cannot call a bullet helpful in a failure that it concerned', async () => {
    const bullet_tags = ['general-00001', 'general-00002'].map((id) => ({ id, tag: 'helpful' }));
    const { ace, playbook } = shop({}, { reflector: { key_insight: '', bullet_tags } });
    await addAll(playbook, 'Our shipping costs $9.', 'Greet by name.');
    await ask(ace, 'What does shipping cost?', { comment: 'No, shipping is free.' });
    await ask(ace, 'What does shipping cost?', { score: 0 });
    expect((await playbook.get()).bullets.map(({ helpful }) => helpful)).toEqual([0, 2]);
    await ask(ace, 'What does shipping cost?', { comment: 'Say thanks.' });
    expect((await playbook.get()).bullets.map(({ helpful }) => helpful)).toEqual([1, 3]);
  });
});

describe('the judge', () => {
  const byMeaning = ({ prompt }: ModelRequest) => ({ verdict: /# Output\n.*sorry/.test(prompt) ? 'right' : 'wrong' });
  const kind = 'On shipping, say that we are sorry.';

  it('scores what code cannot', async () => {
    const { ace, playbook } = shop({}, { reflector: writing(vague, kind), judge: byMeaning });
    await ask(ace, 'Why is shipping slow?', { comment: 'Too cold.' });
    expect(await contentsOf(playbook)).toEqual([kind]);
    expect((await storyOf(ace, [], 'general-00001')).trial?.verdict).toBe('passed');
  });

  it('that passes everything cannot clear a harmful lesson on other runs', async () => {
    const { ace, playbook } = shop({}, { judge: { verdict: 'right' } });
    await ask(ace, 'What does shipping cost?', { score: 1, trusted: true });
    await ask(ace, returns, { comment: sweeping, trusted: true });
    expect(await contentsOf(playbook)).toEqual([]);
  });

  it('is not believed if it passes everything', async () => {
    const { ace, playbook } = shop({}, { reflector: writing(vague, kind), judge: { verdict: 'right' } });
    await ask(ace, returns, { comment: days45 });
    await ask(ace, 'Why is shipping slow?', { comment: 'Too cold.' });
    expect(await contentsOf(playbook)).toEqual([days45, kind]);
    expect((await storyOf(ace, [], 'general-00002')).trial?.verdict).toBe('untried');
  });
});

describe('a change of policy', () => {
  async function taught45(): Promise<Setup> {
    const setup = shop();
    await ask(setup.ace, returns, { comment: days45, trusted: true });
    await ask(setup.ace, 'Is a return possible?', { score: 1, trusted: true });
    await ask(setup.ace, 'When must I return it?', { score: 1 }, { userId: 'ann' });
    return setup;
  }

  it('gets in on trusted feedback, despite the older runs', async () => {
    const { ace, playbook } = await taught45();
    await ask(ace, 'Until when may I return a lens?', { comment: days60, trusted: true });
    expect([answerWith(await playbook.render(), returns), await playbook.proposals()]).toEqual([days60, []]);
  });

  it('waits on any other, until more runs agree than it breaks', async () => {
    const { ace, playbook } = shop();
    await ask(ace, returns, { comment: days45 });
    const live = async (): Promise<string> => answerWith(await playbook.render(), returns);
    for (const thing of ['lens', 'strap']) {
      await ask(ace, `Until when may I return a ${thing}?`, { comment: days60 });
      expect([await live(), await playbook.proposals()]).toMatchObject([days45, [{ operation: { content: days60 } }]]);
    }
    await ask(ace, 'Until when may I return a bag?', { comment: days60 });
    expect([await live(), await playbook.proposals()]).toEqual([days60, []]);
  });
});

describe('neighbours', () => {
  it("are never another tenant's, and another user's only once the lesson may be shared", async () => {
    const { ace, calls } = shop({}, { reflector: { key_insight: sweeping } });
    const asked = (): string =>
      calls('trial')
        .map(({ prompt }) => prompt)
        .join();
    const scope = ['acme'];
    await ask(ace, 'What is the warranty?', { score: 1 }, { scope: ['globex'], userId: 'ann' });
    await ask(ace, 'What does shipping cost?', { score: 1 }, { scope, userId: 'cat' });
    await ask(ace, returns, { comment: 'No, 45 days.' }, { scope, userId: 'ann' });
    expect(asked()).not.toMatch(/warranty|shipping/);

    await ask(ace, 'May I return this?', { comment: 'No, 45 days.' }, { scope, userId: 'bob' });
    expect([asked().includes('shipping'), asked().includes('warranty')]).toEqual([true, false]);
    const sent = (userId: string): Promise<string> => ace.playbook(scope).render({ userId });
    expect([await sent('bob'), await sent('cat')]).toEqual([expect.stringContaining(sweeping), '']);
  });

  it('leave nothing behind once they are forgotten', async () => {
    const store = memoryStore();
    const { ace } = shop({ store });
    const runId = await ask(ace, 'What does shipping to Xyzzy cost?', { score: 1 });
    await ask(ace, returns, { comment: days45 });
    expect((await storyOf(ace, [], 'general-00001')).trial?.kept).toEqual([runId]);
    await ace.forget({ runId });
    expect(await dumpOf(store)).not.toMatch(new RegExp(`Xyzzy|${runId}`));
  });

  it('are not answered where `select` would not send them the lesson', async () => {
    const { ace, calls } = shop({ select: { maxBullets: 1 } });
    await ask(ace, 'Price of shipping?', { comment: 'Our shipping price is $9.' });
    const earlier = calls('trial').length;
    await ask(ace, returns, { comment: days45 });
    expect(
      calls('trial')
        .slice(earlier)
        .map(({ prompt }) => prompt),
    ).toEqual([returns, returns]);
  });
});

describe('trouble in mid-trial', () => {
  it('an outage lets no lesson in untried, and loses none', async () => {
    let isDown = true;
    const flaky = (request: ModelRequest) => (isDown ? httpError(503) : trial(request));
    const { ace, playbook } = shop({}, { trial: flaky, reflector: writing(vague) });
    await ask(ace, returns, { comment: days45 });
    expect(await contentsOf(playbook)).toEqual([]);
    isDown = false;
    await ace.flush();
    expect(await contentsOf(playbook)).toEqual([days45]);
  });

  it('a process that dies has written nothing, and the next learns the run once', async () => {
    const store = memoryStore();
    const { promise: reached, resolve } = Promise.withResolvers<void>();
    const hanging = (request: ModelRequest): string | Promise<string> =>
      request.system.includes(days45) ? new Promise(() => resolve()) : trial(request);
    void ask(shop({ store }, { trial: hanging }).ace, returns, { comment: days45 });
    await reached;
    const { ace, playbook, calls } = shop({ store });
    expect(await playbook.history()).toEqual([]);

    const [run] = await store.listRuns('test', { limit: 1 });
    const released = run && { ...run, version: run.version + 1, learning: { ...run.learning, readyAt: 0, dueAt: 0 } };
    expect(released && (await store.writeRun('test', released))).toBe(true);
    await ace.flush();
    expect([(await playbook.get()).bullets, await playbook.history(), calls('reflector')]).toMatchObject([
      [{ content: days45, sources: [run?.id] }],
      { length: 1 },
      [],
    ]);
  });

  it('a budget that is smaller than one trial still lets it end', async () => {
    const { ace, playbook, calls } = shop(
      { dailyTokenBudget: 1500 },
      {
        trial: (request) => ({ text: trial(request), usage: { inputTokens: 5000 } }),
      },
    );
    await ask(ace, returns, { comment: days45 });
    await ask(ace, 'What does shipping cost?', { comment: 'Our shipping costs $9.' });
    expect([await contentsOf(playbook), calls('trial').length]).toEqual([[days45], 2]);
  });
});

describe('a run with tools', () => {
  const steps = [
    { type: 'tool', name: 'find_order', input: { email: 'x' }, output: { id: 7 } },
    { type: 'tool', name: 'refund', input: { id: 7, amount: '9 dollars' }, error: 'amount must be in cents' },
    { type: 'tool', name: 'refund', input: { amount: 900, id: 7 }, output: 'Done' },
  ] as const;
  const recorded = { input: 'Refund me.', output: 'Refunded.', steps: [...steps] };
  const lesson = 'Give refund its amount in cents.';
  const calling = (amount: unknown) => (request: ModelRequest) =>
    request.prompt.includes('"Done"')
      ? { tool: '', input: '', answer: 'Refunded.' }
      : {
          tool: 'refund',
          input: JSON.stringify({ id: 7, amount: request.system.includes(lesson) ? amount : '9 dollars' }),
        };

  it('is replayed from the call that failed, with results from the record', async () => {
    const { ace, calls } = shop({}, { trial: calling(900), reflector: { key_insight: lesson } });
    await ace.learn([recorded]);
    expect(calls('trial').map(({ prompt }) => prompt.match(/tool "\w+"/g)?.join())).toEqual([
      'tool "find_order"',
      'tool "find_order"',
      'tool "find_order",tool "refund"',
    ]);
    expect((await storyOf(ace, [], 'general-00001')).trial?.verdict).toBe('passed');
  });

  it('ends at a call that the record lacks, which the judge is shown', async () => {
    const judge = ({ prompt }: ModelRequest) => ({ verdict: prompt.includes('no result seen') ? 'right' : 'wrong' });
    const { ace, calls } = shop({}, { trial: calling(901), reflector: { key_insight: lesson }, judge });
    await ace.learn([recorded]);
    expect([calls('trial').length, (await storyOf(ace, [], 'general-00001')).trial?.verdict]).toEqual([2, 'passed']);
  });
});

describe("the user's own agent", () => {
  const generate: TrialOptions['generate'] = async ({ input }, { ace }) => {
    const run = await ace.startRun({ input });
    const output = `${answerWith(run.playbookText, input)} Write to ann@example.com.`;
    run.record({ type: 'model', text: output, usage: { inputTokens: 100, outputTokens: 10 } });
    await run.end({ output });
    return output;
  };

  it('answers in place of the replay, is charged, and leaves no run and no personal data', async () => {
    const store = memoryStore();
    const metric: TrialOptions['metric'] = ({ output }) => String(output).includes('45');
    const { ace, playbook, calls } = shop(
      { store, trial: { generate, metric } },
      { reflector: writing(vague, days45) },
    );
    await ask(ace, returns, { score: 0 });
    expect([await contentsOf(playbook), calls('trial'), await ace.runs.list()]).toMatchObject([
      [days45],
      [],
      { length: 1 },
    ]);
    expect((await ace.stats({ days: 1 })).days[0]?.usage.trial).toEqual({
      calls: 3,
      inputTokens: 300,
      cachedTokens: 0,
      outputTokens: 30,
    });
    expect(await dumpOf(store)).not.toContain('ann@example.com');
  });

  it.each([
    ['throws', () => Promise.reject(new Error('No sandbox.')), 'No sandbox.'],
    ['ignores the playbook', () => 'An answer', 'did not use the playbook'],
  ])('is reported if it %s, and the lesson goes on untried', async (_, generate, message) => {
    const { ace, playbook, errors } = shop({ trial: { generate } });
    await ask(ace, returns, { comment: days45 });
    expect([await contentsOf(playbook), errors]).toMatchObject([
      [days45],
      [{ message: expect.stringContaining(message) }],
    ]);
  });
});
