import './offline.ts';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { scriptedModel } from '@ace/core/testing';
import { serveModel } from 'demo-kit';
import { expect, it, onTestFinished, vi } from 'vitest';
import { type Kitchen, kitchens } from './kitchens.ts';
import { openLabeller } from './labeller.ts';
import { tellStory } from './story.ts';

it('learns from the scorer and from the chef, and never from a dry run', async () => {
  vi.spyOn(console, 'log').mockImplementation(() => undefined);
  const folder = mkdtempSync(join(tmpdir(), 'labels-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { charted, recipes } = kitchens.bistro;
  const kitchen: Kitchen = { charted: charted.slice(0, 2), recipes: recipes.slice(0, 1) };

  // It knows a shelf life only from a lesson about that food. Otherwise it asks for 0 days, which the tool refuses.
  const { baseURL, close } = await serveModel({
    async generate({ prompt }) {
      const food = /rice|stock|aioli/.exec(prompt)?.[0];
      const days = Number(new RegExp(`^- .*${food}.* (\\d+) day`, 'm').exec(prompt)?.[1] ?? 0);
      return { text: JSON.stringify({ name: 'print_label', arguments: { food, days } }), finishReason: 'stop' };
    },
  });
  onTestFinished(close);
  const learner = scriptedModel({
    reflector: ({ prompt }) => ({ key_insight: prompt.split('Correction: ')[1] }),
    curator: ({ prompt }) => ({ operations: [{ type: 'add', content: prompt.replace('Lesson: ', '') }] }),
  });
  const endpoint = { provider: 'openai', id: 'scripted', baseURL, apiKey: 'none' } as const;
  const files = { playbook: join(folder, 'ace.db'), spool: join(folder, 'labels.jsonl') };
  const labeller = openLabeller(kitchen, { endpoint, learner, isLocal: true }, files);
  onTestFinished(() => labeller.close());

  expect(await tellStory(labeller, kitchen)).toEqual({ before: { right: 0, total: 6 }, after: { right: 6, total: 6 } });
  const runs = await labeller.ace.runs.list();
  expect(runs.map(({ input, feedback }) => [input, feedback.map(({ source }) => source)]).sort()).toEqual([
    ['I need a label for the chicken stock.', ['metric:chart-audit']],
    ['Label the aioli.', ['user']],
    ['Label the cooked rice.', ['metric:chart-audit']],
  ]);
  expect(readFileSync(files.spool, 'utf8').trim().split('\n')).toHaveLength(6);
});

it.each(Object.entries(kitchens))('each request in the %s names its own food alone', (_, { charted, recipes }) => {
  const foods = [...charted, ...recipes];
  for (const food of foods) {
    expect(food.unseen).not.toContain(food.request);
    for (const request of [food.request, ...food.unseen]) {
      expect(foods.filter(({ pattern }) => pattern.test(request))).toEqual([food]);
    }
  }
});
