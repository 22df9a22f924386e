import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Ace, AceOptions, Change, Revision, Scope, Store } from '@ace/core';
import { evidenceOfBullet } from '@ace/core/inspect';
import { scriptedModel } from '@ace/core/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readContents } from './read-contents.ts';
import {
  embedder,
  folderOf,
  instructions,
  lessons,
  lostVoucher,
  openProgress,
  openShop,
  readAt,
  stagingFile,
  team,
  tenant,
} from './shop.ts';

const yearMs = 365 * 86_400_000;

const contentsOf = async (ace: Ace, scope: Scope = []): Promise<string[]> =>
  (await ace.playbook(scope).get()).bullets.map(({ content }) => content);

/** `openCopy` gives a new copy of the store of that version, which is closed when the test ends. */
export function storeCases(version: number, openCopy: () => Store | Promise<Store>): void {
  const expectedText = readFileSync(join(folderOf(version), 'expected.json'), 'utf8');
  const expected = JSON.parse(expectedText);

  async function open(now: number, options: Partial<AceOptions> = {}): Promise<{ ace: Ace; store: Store }> {
    const store = await openCopy();
    vi.useFakeTimers({ toFake: ['Date'], now });
    onTestFinished(() => void vi.useRealTimers());
    const model = scriptedModel({
      reflector: { key_insight: lessons.invoices },
      curator: { operations: [{ type: 'add', content: lessons.invoices }] },
    });
    return { store, ace: openShop(store, { model, ...options }) };
  }

  test('everything in it reads as it did', async () => {
    const { store } = await open(readAt);
    // Later versions may add fields.
    expect(await readContents(store)).toMatchObject(expected);
  });

  test('years on, the run that waited is learned from, under a new id', async () => {
    const { ace } = await open(readAt + 5 * yearMs, { retention: 10 * yearMs });
    expect(await ace.flush()).toMatchObject({ learned: ['pending'], errors: [] });
    // It names no user, where other runs do.
    const proposals = await ace.playbook(tenant).proposals();
    for (const { id } of proposals.filter(({ runIds }) => runIds.includes('pending')))
      await ace.playbook(tenant).approve(id);

    const bullet = (await ace.playbook(tenant).get()).bullets.at(-1);
    expect(bullet).toMatchObject({ content: lessons.invoices, sources: ['pending'] });
    const highest = Math.max(...Array.from(expectedText.matchAll(/"id": "[a-z]+-(\d{5})"/g), ([, n]) => Number(n)));
    // The next number went to a bullet that was forgotten.
    expect(Number(bullet?.id.slice(-5))).toBeGreaterThan(highest + 1);
    const { playbookText } = await ace.startRun({ input: 'Hello.', scope: tenant });
    for (const lesson of [lessons.refunds, lessons.tracking, lessons.invoices]) expect(playbookText).toContain(lesson);
  });

  test.runIf(version === 1)('it has no policy yet, and the one that it gets keeps what is there', async () => {
    const { ace } = await open(readAt + 5 * yearMs);
    ace.on('error', () => undefined);
    const { length } = await ace.runs.list();
    await ace.flush();
    await (await ace.startRun({ input: 'Hello' })).end({ output: 'Hi' });
    await ace.flush();
    expect(await ace.runs.list()).toHaveLength(length + 1);
  });

  test('once its runs have expired, the playbook stands and a user can still be forgotten', async () => {
    const { ace } = await open(readAt);
    ace.on('error', () => undefined);
    await (await ace.startRun({ input: 'Hello' })).end({ output: 'Hi' });
    await ace.flush();

    vi.setSystemTime(readAt + 11 * yearMs);
    await ace.flush();
    expect(await ace.runs.list()).toEqual([]);
    expect((await ace.playbook().get({ includeRetired: true })).bullets).toMatchObject(expected.scopes[0].bullets);

    expect(await ace.forget({ userId: 'user-1' })).toMatchObject({ bullets: 1, votes: 1 });
    expect(await contentsOf(ace)).not.toContain(lessons.refunds);
  });

  test('its proposal can be approved, its conflict settled and its history rolled back', async () => {
    const { ace } = await open(readAt);
    const playbook = ace.playbook();
    for (const { id } of await playbook.proposals()) await playbook.approve(id);
    expect(await contentsOf(ace)).toContain(lessons.link);

    const [conflict] = await playbook.conflicts();
    expect(conflict?.newer.content).toContain('60 days');
    await playbook.apply([{ type: 'retire', id: String(conflict?.older.id) }]);
    expect(await playbook.conflicts()).toEqual([]);

    await playbook.rollback(1);
    expect(await contentsOf(ace)).toEqual(
      expected.scopes[0].history[0].changes.map(({ after }: Change) => after.content),
    );
  });

  test("what a person wrote or edited in it is a person's, and what was only learned is not", async () => {
    const { bullets } = await (await open(readAt)).ace.playbook().get();
    const changes = expected.scopes[0].history.flatMap((revision: Revision) =>
      ['written', 'imported'].includes(revision.source)
        ? revision.changes.filter(({ type }) => type !== 'conflict')
        : [],
    );
    const touched = new Set(changes.map(({ after }: Change) => after.id));
    expect(bullets.map(({ byPerson }) => byPerson)).toEqual(bullets.map(({ id }) => touched.has(id)));
    expect(new Set(bullets.map(({ byPerson }) => byPerson)).size).toBe(2);

    const id = bullets.find(({ byPerson, locked }) => byPerson && !locked)?.id;
    const operations = [{ type: 'retire', id }];
    const { ace } = await open(readAt, {
      model: scriptedModel({ reflector: { key_insight: 'Drop it.' }, curator: { operations } }),
    });
    const report = await ace.learn([{ input: 'Q', output: 'A', scope: [], feedback: { score: 0, trusted: true } }]);
    expect(report).toMatchObject({ applied: [], proposed: [{ operation: operations[0] }] });
  });

  test('its runs can be resumed, retried and joined by their early feedback', async () => {
    const { ace } = await open(readAt);
    const resumed = await ace.startRun({ id: 'response-waiting', input: 'Is it in stock?' });
    expect(resumed).toMatchObject({ id: 'outcome-waiting', playbookText: expect.stringContaining(lessons.refunds) });
    await (await ace.startRun({ id: 'early', input: 'Where is my invoice?' })).end({ output: 'Lost.' });
    await ace.runs.retry('unlearnable');
    expect((await ace.flush()).learned.toSorted()).toEqual(['early', 'pending', 'unlearnable']);
  });

  test('each of its runs can grow long, and is then deleted', async () => {
    const { store, ace } = await open(readAt);
    const all = { limit: Number.POSITIVE_INFINITY };
    const grown = (await store.listRuns(ace.name, all)).map((run) => ({
      ...run,
      version: run.version + 1,
      instructions: 'Be brief. '.repeat(1000),
      steps: [...run.steps, { type: 'model' as const, text: 'At length. '.repeat(1000) }],
    }));
    expect(grown).not.toEqual([]);
    for (const run of grown) await store.writeRun(ace.name, run);
    expect(await store.listRuns(ace.name, all)).toEqual(grown);
    expect(await store.deleteScope({ name: ace.name, scope: [] })).toBe(grown.length);
  });

  test('its runs are found by search, beside a new one, until they are forgotten', async () => {
    const { ace } = await open(readAt);
    const find = async (query: string): Promise<string[]> =>
      (await ace.runs.list({ query, includeBelow: true })).map(({ id }) => id);
    expect(await find('PARCEL')).toEqual(['tool-error']);
    expect(await find('manager')).toEqual(['learned']);

    await ace.record({ id: 'new', scope: tenant, input: 'Was it refunded?', output: 'No.', feedback: { score: 1 } });
    expect(await find('refund')).toEqual(['new', 'learned']);
    await ace.forget({ userId: 'user-1' });
    expect(await find('refund')).toEqual(['new']);
  });

  test('its vectors are not paid for again', async () => {
    const embed = vi.fn(embedder.embed);
    const { ace } = await open(readAt, { embedder: { id: embedder.id, embed } });
    expect(await ace.playbook().search('unrefundable', { limit: 1 })).toMatchObject([{ content: lessons.refunds }]);
    const embedded = embed.mock.calls.flatMap(([texts]) => texts);
    expect((await contentsOf(ace)).filter((content) => embedded.includes(content))).toEqual([]);
  });

  test('its progress record goes on', async () => {
    const { update, features } = openProgress((await open(readAt)).store);
    expect(await update({ tasks: [{ text: 'Ship it', status: 'next' }] })).toMatchObject([{ id: 5 }]);
    const verdict = { revision: expected.progress.features[0].revision, step: 2, verifier: 'qa', passed: true };
    expect(await features.recordVerdict('checkout', verdict)).toMatchObject({ status: 'complete' });
  });

  describe.runIf(version >= 2)('since version 2', () => {
    test('its lesson has passed a trial, and its runs have their shared instructions', async () => {
      const { ace } = await open(readAt);
      const { bullets } = await ace.playbook().get();
      const id = String(bullets.find(({ content }) => content === lessons.refunds)?.id);
      expect(await evidenceOfBullet(ace, [], id)).toMatchObject({ trial: { verdict: 'passed' } });
      expect(await ace.runs.get('learned')).toMatchObject({ instructions });
    });

    test("a user's own lesson is sent to that user alone", async () => {
      const playbook = (await open(readAt)).ace.playbook(tenant);
      expect(await playbook.render({ userId: 'user-2' })).toContain(lessons.own);
      expect(await playbook.render({ userId: 'user-1' })).not.toContain(lessons.own);
    });

    test('its imported runs are known, and their group of failures grows', async () => {
      const { ace } = await open(readAt);
      const { runs, groups } = await ace.runs.import([1, 2, 3, 4, 5].map(lostVoucher));
      expect(runs).toMatchObject({ read: 5, known: 4 });
      expect(groups).toMatchObject([{ count: 5, lessons: [{ content: lessons.vouchers, status: 'live' }] }]);
    });

    test('its policy holds for a process that gives no options', async () => {
      expect((await (await open(readAt)).ace.stats()).playbook.maxBullets).toBe(50);
    });

    test('its last sync is the base of the next', async () => {
      const { ace } = await open(readAt);
      const { scopes } = await ace.sync(stagingFile());
      expect(scopes.flatMap(({ changes }) => changes)).toMatchObject([{ type: 'retire' }]);
      expect(await contentsOf(ace, team)).toEqual(['A voucher lasts a year.']);
    });
  });
}
