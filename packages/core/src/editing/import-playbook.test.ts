import { describe, expect, it } from 'vitest';
import { addAll, contentsOf, distinctRules, setUp, teach, vote } from '../../test/setup.ts';
import { type AceOptions, createAce, type ExportFile, memoryStore } from '../index.ts';

async function sampleFile(): Promise<ExportFile> {
  const { ace, playbook } = setUp();
  const [first = '', second = ''] = await addAll(playbook, 'Be brief.', 'Old news.');
  await vote(playbook, first, 'helpful', 2);
  await playbook.apply([
    { type: 'retire', id: second, supersededBy: first },
    { type: 'add', section: 'Returns', content: 'Returns close after 45 days.', locked: true, metadata: { a: 1 } },
  ]);
  await teach(ace, 'Returns close after 60 days.');
  await playbook.approve((await playbook.proposals())[0]?.id as string);
  return playbook.export();
}

describe('the export file', () => {
  it('comes back whole from an import, but for the origin', async () => {
    const file = await sampleFile();
    const { playbook } = setUp();
    await playbook.import(`\ufeff${JSON.stringify(file, null, 2).replaceAll('\n', '\r\n')}`);
    const expected = {
      ...file,
      bullets: file.bullets.map(({ byPerson, ...bullet }) => ({ ...bullet, origin: 'imported' })),
    };
    expect(await playbook.export()).toMatchObject(expected);
    expect((await playbook.get({ includeRetired: true })).bullets.map(({ byPerson }) => byPerson)).toEqual([
      false,
      true,
      true,
      true,
    ]);
    expect([await addAll(playbook, 'Sign off.'), (await playbook.conflicts()).length]).toEqual([['general-00006'], 1]);
  });

  it('changes nothing when imported again, and updates a bullet that was edited in it', async () => {
    const file = await sampleFile();
    const { playbook } = setUp();
    await playbook.import(file);
    expect(await playbook.import(file)).toEqual({ revision: 1, applied: [], rejected: [] });
    await playbook.import({ ...file, bullets: [{ ...file.bullets[0], content: 'Be very brief.' }] });
    expect((await playbook.get()).bullets[0]).toMatchObject({
      id: 'general-00001',
      content: 'Be very brief.',
      helpful: 2,
    });
  });

  it('gets new ids where its own are taken', async () => {
    const { ace, playbook } = setUp();
    await addAll(ace.playbook(['acme']), 'Mine.');
    await playbook.import(await sampleFile());
    const [first, second] = (await playbook.get({ includeRetired: true })).bullets;
    expect([first?.id, second?.supersededBy]).toEqual(['general-00002', 'general-00002']);
  });

  it('still finds its own bullets on a second import after they got new ids', async () => {
    const source = setUp().playbook;
    await addAll(source, ...distinctRules(3));
    const file = await source.export();
    const { playbook } = setUp();
    await playbook.import({ formatVersion: 1, bullets: [{ content: 'Mine.', createdAt: '2020-01-01T00:00:00Z' }] });
    await playbook.import(file);
    expect((await playbook.import(file)).applied).toEqual([]);
    await playbook.import({ ...file, bullets: [{ ...file.bullets[1], content: 'Edited.' }] });
    expect((await playbook.import(await playbook.export())).applied).toEqual([]);
    expect(await contentsOf(playbook)).toEqual(['Mine.', ...distinctRules(3).with(1, 'Edited.')]);
  });

  it('does not hold old harmful votes against a corrected rule', async () => {
    const source = setUp({ refine: 'lazy' }).playbook;
    const [id = ''] = await addAll(source, 'Returns close after 45 days.');
    await vote(source, id, 'harmful', 3);
    await source.apply([{ type: 'update', id, content: 'Returns close after 60 days.' }]);
    const { playbook } = setUp();
    await playbook.import(await source.export());
    expect((await playbook.refine()).changes).toEqual([]);
  });

  it('adds up the votes of a text that it repeats, and only once', async () => {
    const bullets = [
      { content: 'Be brief.', helpful: 2 },
      { content: 'be brief', helpful: 3, harmful: 1 },
    ];
    const { playbook } = setUp();
    await playbook.import({ formatVersion: 1, bullets });
    await playbook.import({ formatVersion: 1, bullets });
    expect((await playbook.get()).bullets).toMatchObject([{ content: 'Be brief.', helpful: 5, harmful: 1 }]);
  });

  it("never overwrites another file's bullet that only shares its id", async () => {
    const { playbook } = setUp();
    for (const content of distinctRules(3)) {
      await playbook.import({ formatVersion: 1, bullets: [{ id: 'calc-00001', content }] });
    }
    expect(await contentsOf(playbook)).toEqual(distinctRules(3));
  });

  it('is refused whole when it is over a limit', async () => {
    const { playbook } = setUp({ maxPlaybookTokens: 100 });
    await addAll(playbook, 'Be brief.');
    const file = { formatVersion: 1, bullets: distinctRules(20).map((content) => ({ content })) };
    await expect(playbook.import(file)).rejects.toThrow('maxPlaybookTokens is 100');
    expect([await contentsOf(playbook), await addAll(playbook, 'Next.')]).toEqual([['Be brief.'], ['general-00002']]);
  });

  it.each([
    ['playbook.json', 'not its path'],
    [{ formatVersion: 2, bullets: [] }, 'Upgrade'],
    [{ bullets: [] }, 'not an ACE export file'],
    [{ formatVersion: 1, bullets: [{ content: 'A.', helpful: -1 }] }, 'bullets.0.helpful'],
    [
      {
        formatVersion: 1,
        bullets: [
          { id: 'a', content: 'A.' },
          { id: 'a', content: 'B.' },
        ],
      },
      'used twice',
    ],
  ])('is refused with the cause when it is bad (%#)', async (file, message) => {
    await expect(setUp().playbook.import(file)).rejects.toThrow(message);
    expect(() => createAce({ name: 'test', playbook: file, learning: 'off' })).toThrow(message);
  });
});

describe('read-only mode', () => {
  it('serves the file with no model and no store, and records nothing', async () => {
    const ace = createAce({ name: 'test', playbook: await sampleFile(), learning: 'off' });
    const run = await ace.startRun({ input: 'Q', scope: ['acme'] });
    run.record({ type: 'tool', name: 'assign', error: 'No.' });
    await run.end({ output: 'A' });
    expect([run.playbookText, await ace.runs.list({ scope: ['acme'] })]).toEqual([
      expect.stringContaining('- Be brief.'),
      [],
    ]);
    await expect(ace.feedback(run.id, { score: 0 })).rejects.toMatchObject({ code: 'read-only' });
    await expect(ace.playbook().rollback(0)).rejects.toMatchObject({ code: 'read-only' });
  });
});

describe('createAce', () => {
  it.each([
    [{ name: 'a' }, 'Learning needs a model'],
    [{ name: '', learning: 'off' }, 'name: must not be empty'],
    [{ name: 'a', model: { doGenerate: () => undefined } }, 'aiSdkModel'],
    [{ name: 'a', learning: 'off', maxTokens: 5 }, 'maxTokens'],
    [{ name: 'a', learning: 'off', embedder: { embed: () => [] } }, 'embedder: needs an id'],
    [{ name: 'a', learning: 'off', embedder: {} }, /aiSdkEmbedder\(model\)\.$/],
    [
      {
        name: 'a',
        learning: 'off',
        playbook: { formatVersion: 1, bullets: [{ content: 'A', metadata: { at: new Date(0) } }] },
      },
      'metadata.at: must be a JSON value',
    ],
    [{ name: 'a', learning: 'off', retention: 30 }, 'milliseconds'],
    [{ name: 'a', learning: 'off', store: memoryStore(), playbook: {} }, 'either'],
  ])('names what is wrong with its options (%#)', (options, message) => {
    expect(() => createAce(options as AceOptions)).toThrow(message);
  });
});
