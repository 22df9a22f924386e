import * as fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { addAll, contentsOf, distinctRules, setUp, teach, teachAs } from '../../test/setup.ts';
import { readPlaybook, readSyncFile, writePlaybook, writeSyncFile } from '../formats/index.ts';
import { type Ace, memoryStore, type Scope, type SyncFile, type SyncLesson, type SyncOptions } from '../index.ts';

// Each reading of the clock is a later one, so that two stores never make a lesson in the same millisecond.
beforeEach(() => {
  const { toISOString } = Date.prototype;
  let ticks = 0;
  vi.spyOn(Date.prototype, 'toISOString').mockImplementation(function (this: Date) {
    return toISOString.call(new Date(this.getTime() + ticks++));
  });
});
afterEach(() => vi.restoreAllMocks());

const [A, B, C, D] = ['Ask for the order number.', 'Be brief.', 'Close with thanks.', 'Dial support first.'] as const;
const mended = 'Close with a summary.';

async function holding(...contents: string[]): Promise<Ace> {
  const { ace, playbook } = setUp();
  await addAll(playbook, ...contents);
  return ace;
}

/** The file after a person has been at one scope's lessons: `null` deletes one, and a new text is added. */
function edited(file: SyncFile, edits: Record<string, string | null>, scope: Scope = []): SyncFile {
  const scopes = file.scopes.map((each) => {
    if (String(each.scope) !== String(scope)) return each;
    const kept = each.lessons.flatMap((lesson) =>
      edits[lesson.content] === null ? [] : { ...lesson, content: edits[lesson.content] ?? lesson.content },
    );
    const added = Object.keys(edits).filter((text) => !each.lessons.some(({ content }) => content === text));
    return { ...each, lessons: [...kept, ...added.map((content) => ({ content }))] };
  });
  return readSyncFile(writeSyncFile({ ...file, scopes }));
}

async function sync(ace: Ace, file: SyncFile, options?: SyncOptions): Promise<string[]> {
  const { scopes } = await ace.sync(file, options);
  return scopes.flatMap(({ scope, changes, drift, forgotten }) =>
    [
      ...changes.map(({ type, file, target }) => `${type} ${(file ?? target)?.content}`),
      ...drift.map(
        ({ type, conflict, file, target }) =>
          `${conflict ? 'conflict' : 'drift'}: ${type} ${(target ?? file)?.content}`,
      ),
      ...forgotten.map(({ index }) => `forgotten ${index}`),
    ].map((line) => [...scope, line].join('/')),
  );
}

const live = (ace: Ace, scope?: Scope): Promise<string[]> => contentsOf(ace.playbook(scope));
const idOf = async (ace: Ace, text: string, scope?: Scope): Promise<string> =>
  (await ace.playbook(scope).get({ includeRetired: true })).bullets.find(({ content }) => content === text)?.id ?? '';
const mend = async (ace: Ace, text: string, content: string): Promise<unknown> =>
  ace.playbook().apply([{ type: 'update', id: await idOf(ace, text), content }]);
const retire = async (ace: Ace, text: string, scope?: Scope): Promise<unknown> =>
  ace.playbook(scope).apply([{ type: 'retire', id: await idOf(ace, text) }]);

describe('exportAll', () => {
  it("holds shared lessons alone, and a vote or a user's own lesson leaves it as it was", async () => {
    const { ace, playbook } = setUp();
    await playbook.apply([{ type: 'add', content: A, errorPattern: 'Ann was angry.', contexts: ['orders'] }]);
    await addAll(ace.playbook(['zeta']), B);
    await teach(ace, C, ['acme']);
    const text = writeSyncFile(await ace.exportAll());
    await playbook.vote({ id: 'general-00001', vote: 'helpful' });
    await teachAs(ace, 'user-1', 'Call me Ishmael.', ['acme']);

    expect(await ace.playbook(['acme']).render({ userId: 'user-1' })).toContain('Ishmael');
    expect(writeSyncFile(await ace.exportAll())).toBe(text);
    const id = expect.stringMatching(/^general-\d{5}\.\w{6}$/);
    expect((await ace.exportAll()).scopes).toEqual([
      { scope: [], lessons: [{ id, content: A, metadata: { contexts: ['orders'] } }] },
      { scope: ['acme'], lessons: [{ id, content: C }] },
      { scope: ['zeta'], lessons: [{ id, content: B }] },
    ]);
  });
});

describe.each(['its own store', 'another store'])('a sync into %s', (where) => {
  /** The file, and a target that matches it. */
  async function start(fill = async (_: Ace): Promise<unknown> => undefined): Promise<[Ace, SyncFile]> {
    const source = await holding(A, B, C);
    await fill(source);
    const file = await source.exportAll();
    if (where === 'its own store') return [source, file];
    const { ace } = setUp();
    await addAll(ace.playbook(['other']), D);
    await ace.playbook(['other']).rollback(0);
    await ace.sync(file);
    return [ace, file];
  }

  it('retires, changes and adds in one revision, keeps a mend, and then changes nothing', async () => {
    const [ace, exported] = await start();
    const file = edited(exported, { [A]: null, [B]: 'Be very brief.', [D]: D });
    await mend(ace, C, mended);
    const { revision } = await ace.playbook().get();
    const lines = ['change Be very brief.', `add ${D}`, `retire ${A}`, `drift: changed ${mended}`];
    expect([await sync(ace, file, { dryRun: true }), await live(ace)]).toEqual([lines, [A, B, mended]]);
    expect([await sync(ace, file), await live(ace)]).toEqual([lines, ['Be very brief.', mended, D]]);
    expect(await sync(ace, file)).toEqual(lines.slice(3));
    expect((await ace.playbook().get()).revision).toBe(revision + 1);
  });

  it('follows a file that is edited again, and then reverted', async () => {
    const [ace, exported] = await start();
    const first = edited(exported, { [A]: null, [B]: 'Be very brief.', [D]: D });
    await ace.sync(first);
    await ace.sync(edited(first, { 'Be very brief.': 'Be terse.', [D]: 'Dial billing first.' }));
    expect(await live(ace)).toEqual(['Be terse.', C, 'Dial billing first.']);
    await ace.sync(first);
    expect(await live(ace)).toEqual(['Be very brief.', C, D]);
    await ace.sync(exported);
    expect([await live(ace), await sync(ace, exported)]).toEqual([[A, B, C], []]);
  });

  it('keeps what the target learned or retired, until told to overwrite it', async () => {
    const [ace, file] = await start();
    await teach(ace, D);
    await retire(ace, A);
    expect(await sync(ace, file)).toEqual([`drift: retired ${A}`, `drift: added ${D}`]);
    expect(await sync(ace, file, { overwrite: [await idOf(ace, A)] })).toEqual([`add ${A}`, `drift: added ${D}`]);
    await ace.sync(file, { overwrite: 'all' });
    expect(await live(ace)).toEqual([A, B, C]);
  });

  it('keeps the target where both sides changed, and follows the file again once they agree', async () => {
    const [ace, exported] = await start();
    await mend(ace, B, 'Be kind.');
    await mend(ace, C, mended);
    expect(await sync(ace, edited(exported, { [B]: null, [C]: 'Close quickly.' }))).toEqual([
      `conflict: changed ${mended}`,
      'conflict: changed Be kind.',
    ]);
    expect(await sync(ace, edited(exported, { [B]: 'Be kind.', [C]: mended }))).toEqual([]);
    expect(await sync(ace, edited(exported, { [B]: null }))).toEqual([`change ${C}`, 'retire Be kind.']);
  });

  it('does not do again what a person has undone, nor add again a lesson without an id that was mended', async () => {
    const [ace, exported] = await start();
    const file = edited(exported, { [A]: null, [B]: 'Be very brief.', [D]: D });
    await ace.sync(file);
    await mend(ace, 'Be very brief.', B);
    await mend(ace, D, 'Dial billing first.');
    await ace.playbook().apply([{ type: 'restore', id: await idOf(ace, A) }]);
    await ace.sync(file);
    expect(await live(ace)).toEqual([A, B, C, 'Dial billing first.']);
  });

  it('takes a new export from the target as its base', async () => {
    const [ace, first] = await start();
    await ace.sync(first);
    await teach(ace, D);
    await mend(ace, C, mended);
    const file = await ace.exportAll();
    expect(file.scopes[0]?.lessons[0]).toEqual(first.scopes[0]?.lessons[0]);
    expect(await sync(ace, edited(file, { [D]: null, [mended]: C }))).toEqual([`change ${C}`, `retire ${D}`]);
  });

  it('retires a scope that was deleted from the file, but for what it has learned since', async () => {
    const [ace, file] = await start((source) => addAll(source.playbook(['acme', 'eu']), D));
    await teach(ace, mended, ['acme', 'eu']);
    expect(await sync(ace, { ...file, scopes: file.scopes.slice(0, 1) })).toEqual([
      `acme/eu/retire ${D}`,
      `acme/eu/drift: added ${mended}`,
    ]);
  });

  it("carries a tenant's retiring of an inherited lesson, and keeps one that the file has not seen", async () => {
    const [ace, file] = await start((source) => retire(source, A, ['acme']));
    await retire(ace, B, ['acme']);
    expect(await sync(ace, file, { overwrite: [await idOf(ace, B)] })).toEqual([`acme/drift: retired ${B}`]);
    expect(await ace.playbook(['acme']).render()).not.toContain(A);
    await ace.sync({ ...file, scopes: file.scopes.slice(0, 1) });
    expect([(await ace.playbook(['acme']).render()).split('\n- ').slice(1), await live(ace)]).toEqual([
      [A, C],
      [A, B, C],
    ]);
  });
});

describe('a sync from staging', () => {
  it('tells apart lessons whose ids collide, joins those of one text, and follows later exports', async () => {
    const [staging, production] = [await holding(A, B), await holding(C, B)];
    expect(await sync(production, await staging.exportAll())).toEqual([`add ${A}`, `drift: added ${C}`]);
    await mend(staging, B, 'Be very brief.');
    await retire(staging, A);
    await production.sync(await staging.exportAll());
    expect((await production.playbook().get()).bullets).toMatchObject([
      { id: 'general-00001', content: C },
      { id: 'general-00002', content: 'Be very brief.' },
    ]);
  });

  it('fills an empty target with the same blocks and ids', async () => {
    const staging = await holding(A);
    await staging.playbook(['acme']).apply([{ type: 'add', section: 'Tone', content: B, locked: true }]);
    await addAll(staging.playbook(), C);
    await retire(staging, A, ['acme']);
    const [file, { ace }] = [await staging.exportAll(), setUp()];
    await ace.sync(file);
    expect((await ace.exportAll()).scopes).toEqual(file.scopes);
    expect([await ace.playbook(['acme']).render(), await idOf(ace, C)]).toEqual([
      await staging.playbook(['acme']).render(),
      'general-00003',
    ]);
  });

  it('knows the lessons of an earlier plain import', async () => {
    const [staging, production] = [await holding(A, B), await holding(C)];
    await production.playbook().import(await staging.playbook().export());
    await mend(staging, B, 'Be very brief.');
    await production.sync(await staging.exportAll());
    expect(await live(production)).toEqual([C, A, 'Be very brief.']);
  });

  it("does not bring back what production had retired, and retires nothing for another playbook's file", async () => {
    const [staging, production] = [await holding(A), await holding(B)];
    await retire(production, B);
    await production.sync(await staging.exportAll());
    await addAll(staging.playbook(), B);
    await production.sync(await staging.exportAll());
    await production.sync({ formatVersion: 2, name: 'billing', scopes: [] });
    expect(await live(production)).toEqual([A]);
  });
});

describe('a sync', () => {
  it.each([
    [{ maxBullets: 3 }, distinctRules(4).map((content) => ({ content })), 'acme would hold 4 lessons'],
    [{ sections: ['General'] }, [{ section: 'Tone', content: B }], '"Tone" is not one of General'],
  ])('writes no scope if one breaks the policy (%#)', async (options, lessons: SyncLesson[], message) => {
    const { ace } = setUp(options);
    const scopes = [
      { scope: [], lessons: [{ content: A }] },
      { scope: ['acme'], lessons },
    ];
    await expect(ace.sync({ formatVersion: 2, name: 'test', scopes })).rejects.toThrow(message);
    expect(await live(ace)).toEqual([]);
  });

  it('keeps a mend that lands between its plan and its commit, even when told to overwrite', async () => {
    const store = memoryStore();
    const { ace: other, playbook } = setUp({ store });
    await addAll(playbook, B, C);
    const file = edited(await other.exportAll(), { [B]: 'Be very brief.', [C]: 'Close quickly.' });
    const commit = vi.fn(store.commit).mockImplementationOnce(async (...given) => {
      await mend(other, C, mended);
      return store.commit(...given);
    });
    const { ace } = setUp({ store: { ...store, commit } });
    expect(await sync(ace, file, { overwrite: 'all' })).toEqual([
      'change Be very brief.',
      `conflict: changed ${mended}`,
    ]);
    expect(await live(other)).toEqual(['Be very brief.', mended]);
  });

  it('changes nothing the second time, and never touches what the target has just changed', async () => {
    const texts = distinctRules(8);
    const step = fc.record({
      on: fc.constantFrom('staging', 'production', 'export', 'export back', 'file', 'revert'),
      scope: fc.constantFrom<Scope>([], ['acme']),
      act: fc.constantFrom('add', 'update', 'retire'),
      at: fc.nat(5),
      content: fc.constantFrom(...texts),
    });
    const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 14 }), async (steps) => {
      const aces = { staging: await holding(A, B), production: await holding(B, C) };
      const { production } = aces;
      const files = [await aces.staging.exportAll()];
      const stateOf = async (): Promise<unknown[]> =>
        Promise.all([[], ['acme']].map((scope) => production.playbook(scope).render()));
      const revisions = (): Promise<number[]> =>
        Promise.all([[], ['acme']].map(async (scope) => (await production.playbook(scope).get()).revision));
      await production.sync(files[0] as SyncFile);

      for (const { on, scope, act, at, content } of steps) {
        const last = files.at(-1) as SyncFile;
        if (on === 'staging' || on === 'production') {
          const playbook = aces[on].playbook(scope);
          const id = (await playbook.search(''))[at % 3]?.id ?? 'none';
          await playbook.apply([
            act === 'add' ? { type: act, content } : act === 'update' ? { type: act, id, content } : { type: act, id },
          ]);
        } else if (on === 'file') {
          const lessons = last.scopes[0]?.lessons ?? [];
          const old = lessons[at % 3]?.content;
          const isFree = !lessons.some((lesson) => lesson.content === content);
          const isNamed = last.scopes.some(({ without }) => without);
          if (old && isFree && !isNamed)
            files.push(
              edited(last, act === 'add' ? { [content]: content } : { [old]: act === 'update' ? content : null }),
            );
        } else if (on === 'revert') files.push(files[at % files.length] as SyncFile);
        else files.push(await (on === 'export' ? aces.staging : production).exportAll());

        const [file, before] = [files.at(-1) as SyncFile, await stateOf()];
        await production.sync(file);
        if (file === last || on === 'export back') expect(await stateOf()).toEqual(before);
        const after = await revisions();
        expect((await production.sync(file)).scopes.flatMap(({ changes }) => changes)).toEqual([]);
        expect(await revisions()).toEqual(after);
      }
      await production.sync(files.at(-1) as SyncFile, { overwrite: 'all' });
      expect(await production.sync(files.at(-1) as SyncFile)).toEqual({ scopes: [] });
    });
    await fc.assert(property, { seed: 20_270_101, numRuns: 25 });
  }, 60_000);
});

describe('what forget erased', () => {
  const secret = 'Ann Lee lives at the old mill.';
  const imports = async (ace: Ace): Promise<unknown[]> => {
    const file = await ace.playbook().export();
    return [file, readPlaybook(writePlaybook(file, 'markdown')).file];
  };

  it('comes back by no file: not touched up, moved, without its id, or with overwrite', async () => {
    const ace = await holding(A);
    const runId = await teach(ace, secret);
    const [file, plain] = [await ace.exportAll(), await imports(ace)];
    await ace.forget({ runId });

    const lesson = file.scopes[0]?.lessons[1] as SyncLesson;
    for (const each of [
      file,
      edited(file, { [secret]: `${secret} Knock twice.` }),
      edited(edited(file, { [secret]: null }), { [secret]: secret }),
      { ...file, scopes: [...edited(file, { [secret]: null }).scopes, { scope: ['acme'], lessons: [lesson] }] },
    ]) {
      const report = await ace.sync(each, { overwrite: 'all' });
      expect(report.scopes).toMatchObject([{ changes: [], forgotten: [{}] }]);
      expect(JSON.stringify(report)).not.toContain('Ann');
    }
    for (const each of plain)
      expect(JSON.stringify(await ace.playbook().import(each))).toMatch(/^(?!.*Ann).*forgotten/);
    expect(await ace.playbook(['acme']).render()).not.toContain('Ann');
  });

  it('stays out of a tenant that was forgotten, and leaves the same words to others', async () => {
    const ace = await holding(A);
    await addAll(ace.playbook(['acme']), B);
    const file = await ace.exportAll();
    await ace.forget({ scope: ['acme'] });
    expect(await sync(ace, edited(file, { [B]: B }))).toEqual([`add ${B}`, 'acme/forgotten 0']);
  });

  it('goes from a scope above, to which the file had moved it', async () => {
    const ace = await holding(A);
    const runId = await teach(ace, secret, ['acme']);
    const file = await ace.exportAll();
    await ace.sync({ ...file, scopes: [{ scope: [], lessons: file.scopes.flatMap(({ lessons }) => lessons) }] });
    expect([await live(ace), await live(ace, ['acme'])]).toEqual([[A, secret], []]);
    await ace.forget({ runId, scope: ['acme'] });
    expect(await live(ace)).toEqual([A]);
  });
});

describe('a plain import of an older export', () => {
  it.each([
    ['ace', true],
    ['ace', false],
    ['markdown', true],
    ['reference', true],
  ] as const)('reports a mend and a retiring as drift (%s, %s)', async (format, isOwnStore) => {
    const source = await holding(A, B, C);
    const { file } = readPlaybook(writePlaybook(await source.playbook().export(), format));
    const ace = isOwnStore ? source : setUp().ace;
    await ace.playbook().import(file);
    await mend(ace, C, mended);
    await retire(ace, A);
    const { applied, rejected } = await ace.playbook().import(file);
    expect([applied, await live(ace)]).toEqual([[], [B, mended]]);
    expect(rejected.map(({ reason }) => reason).filter((reason) => reason.startsWith('drift'))).toEqual([
      'drift: general-00001 has been retired here',
      'drift: general-00003 has been changed here',
    ]);
  });

  it('takes edit after edit, but not the older file, nor an edit of what has been mended since', async () => {
    const ace = await holding(B);
    const file = await ace.playbook().export();
    const importAs = async (content: string): Promise<string[]> => {
      await ace.playbook().import({ ...file, bullets: [{ ...file.bullets[0], content }] });
      return live(ace);
    };
    expect([await importAs('Be terse.'), await importAs('Be kind.'), await importAs(B)]).toEqual([
      ['Be terse.'],
      ['Be kind.'],
      ['Be kind.'],
    ]);
    await mend(ace, 'Be kind.', mended);
    expect(await importAs('Be quick.')).toEqual([mended]);
  });

  it('can be made again after it was rolled back', async () => {
    const [file, { ace, playbook }] = [await (await holding(A)).playbook().export(), setUp()];
    await playbook.import(file);
    await playbook.rollback(0);
    await playbook.import(file);
    expect(await live(ace)).toEqual([A]);
  });
});
