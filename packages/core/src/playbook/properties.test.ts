import * as fc from 'fast-check';
import { estimateTokenCount } from 'tokenx';
import { describe, expect, it } from 'vitest';
import { setUp, teach, topicEmbedder } from '../../test/setup.ts';
import { createAce, memoryStore, type Operation, type Playbook, type Revision } from '../index.ts';
import { render } from './render.ts';
import type { BulletVersion } from './types.ts';

const limits = { maxPlaybookTokens: 120, maxBullets: 8 };
const parameters = { seed: 20_251_004, numRuns: 150 };

const words = fc.constantFrom('retry', 'not', 'refund', '30', '60', 'days', 'user_id', '退款', 'tax', '\n# x', '</a>');
const content = fc.oneof(
  { weight: 5, arbitrary: fc.array(words, { minLength: 1, maxLength: 6 }).map((list) => list.join(' ')) },
  { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 60 }) },
);
const pick = fc.nat(30);
const step = fc.record({
  kind: fc.constantFrom(
    'add',
    'add',
    'add',
    'learn',
    'update',
    'lock',
    'combine',
    'retire',
    'restore',
    'keep',
    'harm',
    'rollback',
    'refine',
  ),
  content,
  section: fc.constantFrom('General', 'Tone', '__proto__'),
  first: pick,
  second: pick,
  inChild: fc.boolean(),
});
const scenario = fc.record({
  steps: fc.array(step, { minLength: 5, maxLength: 30, size: 'max' }),
  refine: fc.constantFrom('proactive' as const, 'lazy' as const),
  embeds: fc.boolean(),
});

type Scenario = typeof scenario extends fc.Arbitrary<infer Value> ? Value : never;

/** Plays the steps on a root and a child scope, and calls `check` after each. */
async function play({ steps, refine, embeds }: Scenario, check?: (root: Playbook, child: Playbook) => Promise<void>) {
  const store = memoryStore();
  const { ace } = setUp({
    ...limits,
    store,
    refine,
    embedder: embeds ? topicEmbedder('refund', 'retry', 'tax') : undefined,
  });
  const [root, child] = [ace.playbook(), ace.playbook(['child'])];
  for (const { kind, content, section, first, second, inChild } of steps) {
    const playbook = inChild ? child : root;
    const known = [
      ...(await root.get({ includeRetired: true })).bullets,
      ...(await child.get({ includeRetired: true })).bullets,
    ];
    const [id = 'none', other = 'none'] = [first, second].map((index) => known[index % known.length]?.id);
    const operations: Record<string, Operation[]> = {
      add: [
        { type: 'add', section, content },
        { type: 'add', content: `${content} ${first}` },
      ],
      update: [{ type: 'update', id, content, section }],
      lock: [{ type: 'update', id, locked: second % 3 > 0 }],
      combine: [{ type: 'combine', ids: [id, other], content }],
      retire: [{ type: 'retire', id }],
      restore: [{ type: 'restore', id }],
      keep: [{ type: 'keep', ids: [id, other] }],
      harm: Array.from({ length: 3 }, () => ({ type: 'vote', id, vote: 'harmful' })),
    };
    if (kind === 'rollback') await playbook.rollback(first % ((await playbook.get()).revision + 1));
    else if (kind === 'refine') await playbook.refine();
    else if (kind === 'learn') await teach(ace, `Learn ${content}`, inChild ? ['child'] : []);
    else await playbook.apply(operations[kind] ?? []);
    await check?.(root, child);
  }
  return { root, child, store };
}

function replay(history: Revision[]): BulletVersion[] {
  const bullets = new Map<string, BulletVersion>();
  for (const { before, after } of history.flatMap(({ changes }) => changes)) {
    if (bullets.has(after.id)) expect(before).toEqual(bullets.get(after.id));
    bullets.set(after.id, after);
  }
  return [...bullets.values()].sort((a, b) => a.position - b.position);
}

describe('for any sequence of operations', () => {
  it('replaying the history gives the same playbook, and so does a restart', async () => {
    const property = fc.asyncProperty(scenario, async (steps) => {
      const { root, child, store } = await play(steps);
      for (const [depth, playbook] of [root, child].entries()) {
        const replayed = replay(await playbook.history()).filter(({ scope }) => scope.length === depth);
        const essence = ({ id, section, content, status, locked, supersededBy }: Partial<BulletVersion>) => [
          id,
          section,
          content,
          status,
          locked,
          supersededBy,
        ];
        expect((await playbook.get({ includeRetired: true })).bullets.map(essence)).toEqual(replayed.map(essence));
      }
      const restarted = createAce({ name: 'test', store, learning: 'off' }).playbook(['child']);
      expect([await restarted.render(), await restarted.export()]).toEqual([
        await child.render(),
        await child.export(),
      ]);
    });
    await fc.assert(property, parameters);
  });

  it('no id is used twice and no scope passes its budget', async () => {
    const property = fc.asyncProperty(scenario, async (steps) => {
      const { root, child } = await play(steps, async (...playbooks) => {
        for (const playbook of playbooks) {
          const { bullets } = await playbook.get();
          expect(bullets.length).toBeLessThanOrEqual(limits.maxBullets);
          expect(estimateTokenCount(render(bullets))).toBeLessThanOrEqual(limits.maxPlaybookTokens);
          expect(render(bullets).match(/^- /gm)?.length ?? 0).toBe(bullets.length);
        }
      });
      const changes = [...(await root.history()), ...(await child.history())].flatMap((revision) => revision.changes);
      const numbers = changes.filter(({ type }) => type === 'add').map(({ after }) => after.id.split('-')[1]);
      expect(new Set(numbers).size).toBe(numbers.length);
    });
    await fc.assert(property, parameters);
  });

  it('rollback restores the text of any revision', async () => {
    const property = fc.asyncProperty(
      scenario,
      fc.array(pick, { minLength: 3, maxLength: 3 }),
      async (steps, targets) => {
        const texts = new Map([[0, '']]);
        const { root } = await play(steps, async (playbook) => {
          texts.set((await playbook.get()).revision, await playbook.render());
        });
        for (const target of targets) {
          const [revision, text] = [...texts][target % texts.size] ?? [];
          await root.rollback(revision ?? 0);
          expect(await root.render()).toBe(text);
        }
      },
    );
    await fc.assert(property, parameters);
  });

  it('the export file gives the same block in read-only mode', async () => {
    const property = fc.asyncProperty(scenario, async (steps) => {
      const { root } = await play(steps);
      const copy = createAce({
        name: 'test',
        learning: 'off',
        playbook: JSON.stringify(await root.export()),
        ...limits,
      });
      expect(await copy.playbook().render()).toBe(await root.render());
    });
    await fc.assert(property, parameters);
  });
});
