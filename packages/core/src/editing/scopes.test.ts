import { describe, expect, it } from 'vitest';
import { addAll, contentsOf, finishedRun, setUp, teach, vote } from '../../test/setup.ts';
import { memoryStore, type Scope } from '../index.ts';

describe('scopes', () => {
  it('read those above them, and write to their own alone', async () => {
    const { ace, playbook } = setUp();
    await addAll(playbook, 'Be polite.');
    await teach(ace, 'Acme pays in euros.', ['acme']);
    await teach(ace, 'Quote the invoice number.', ['acme', 'billing']);
    await teach(ace, 'be polite', ['acme', 'billing']);
    const lines = async (scope: Scope) => (await ace.startRun({ input: 'Q', scope })).playbookText.split('\n').slice(1);
    expect(await lines(['acme', 'billing'])).toEqual([
      '- Be polite.',
      '- Acme pays in euros.',
      '- Quote the invoice number.',
    ]);
    expect([await lines(['globex']), await lines(['acme/billing'])]).toEqual([['- Be polite.'], ['- Be polite.']]);
    expect(await contentsOf(ace.playbook(['acme']))).toEqual(['Acme pays in euros.']);
    expect(await ace.playbook(['acme', 'billing']).search('euros')).toMatchObject([{ scope: ['acme'] }]);
    expect(await ace.playbook(['globex']).search('euros')).toEqual([]);
  });

  it('count a vote on an inherited bullet only where it was cast', async () => {
    const { ace, playbook } = setUp();
    const [id = ''] = await addAll(playbook, 'Quote prices in dollars.');
    const [acme, globex] = [ace.playbook(['acme']), ace.playbook(['globex'])];
    await vote(acme, id, 'harmful');
    expect([await acme.search('dollars'), await globex.search('dollars')]).toMatchObject([
      [{ harmful: 1 }],
      [{ harmful: 0 }],
    ]);
    expect(await acme.search('dollars', { minEffectiveness: 0 })).toEqual([]);
    await vote(acme, id, 'harmful', 2);
    expect([await acme.render(), await globex.render()]).toEqual(['', expect.stringContaining('dollars')]);
    expect(await playbook.get()).toMatchObject({ revision: 1, bullets: [{ harmful: 0 }] });

    await playbook.apply([{ type: 'update', id, locked: true }]);
    expect(await acme.render()).toContain('dollars');
  });

  it("cannot rewrite an inherited bullet, or touch a sibling's", async () => {
    const { ace, playbook } = setUp();
    const [[inherited = ''], [foreign = '']] = [
      await addAll(playbook, 'Be polite.'),
      await addAll(ace.playbook(['globex']), 'Be brief.'),
    ];
    const { rejected } = await ace.playbook(['acme']).apply([
      { type: 'update', id: inherited, content: 'Be rude.' },
      { type: 'retire', id: foreign },
    ]);
    expect(rejected.map(({ reason }) => reason)).toEqual([
      expect.stringContaining('scope above'),
      'no lesson has this id',
    ]);
  });

  it("match nothing for another tenant's run id, and say so when the scope was forgotten", async () => {
    const { ace, model, errors } = setUp();
    await addAll(ace.playbook(['acme']), 'A secret.');
    const id = await finishedRun(ace, 'Q', ['acme']);
    expect(await ace.runs.get(id, { scope: ['globex'] })).toBeUndefined();
    expect(await ace.feedback(id, { score: 0, scope: ['globex'] })).toEqual({ known: false });
    expect((await ace.startRun({ input: 'Q', id, scope: ['globex'] })).playbookText).toBe('');
    expect(await ace.feedback(id, { score: 0 })).toEqual({ known: false });
    await ace.flush();
    expect([model.requests, errors]).toMatchObject([[], [{ message: expect.stringContaining('Pass `scope`') }]]);
  });

  it.each([
    [['acme', '']],
    [[undefined]],
    ['acme'],
    [null],
    [() => undefined],
    [() => Promise.reject(new Error('no session'))],
  ])('take a broken scope as an error, never as the root (%#)', async (scope) => {
    const { ace, playbook, errors } = setUp();
    await addAll(playbook, 'Be polite.');
    const run = await ace.startRun({ input: 'Q', scope: scope as Scope });
    await run.end({ output: 'A' });
    expect([run.playbookText, errors.length, await ace.runs.list()]).toEqual(['', 1, []]);
    expect(() => ace.playbook(scope as Scope)).toThrow('The scope is not valid');
    await expect(ace.feedback(run.id, { score: 0, scope: scope as Scope })).rejects.toThrow('The scope is not valid');
  });

  it('keep a bullet where it is if its section can no longer be made', async () => {
    const store = memoryStore();
    const [id = ''] = await addAll(setUp({ store }).ace.playbook(['acme']), 'Be brief.');
    const acme = setUp({ store, sections: ['Tone'] }).ace.playbook(['acme']);
    await expect(acme.promote(id, [])).rejects.toMatchObject({ code: 'invalid-input' });
    expect(await contentsOf(acme)).toEqual(['Be brief.']);
  });

  it('promote a bullet upwards with its votes and sources', async () => {
    const { ace, playbook } = setUp();
    const runId = await teach(ace, 'Be brief.', ['acme']);
    const acme = ace.playbook(['acme']);
    await vote(acme, 'general-00001', 'helpful', 2);
    await expect(acme.promote('general-00001', ['globex'])).rejects.toThrow('above its own');
    expect(await acme.promote('general-00001', [])).toMatchObject({
      id: 'general-00002',
      scope: [],
      helpful: 2,
      sources: [runId],
    });
    expect([await contentsOf(acme), await acme.render()]).toEqual([[], await playbook.render()]);
  });
});
