import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Ace, createAce, type ModelRequest, memoryStore, type RecordedRun } from '@ace/core';
import { type ScriptedModel, scriptedModel } from '@ace/core/testing';
import { readTraces } from '@ace/traces';
import { beforeAll, describe, expect, it } from 'vitest';

const data = process.env.ACE_DATA_DIR ?? '';
const path = join(data, 'tau-airline/gpt-4o-airline.json');

interface Row {
  info: { task: { instruction: string } };
  traj: { role: string; content: string | null }[];
}

const wordFor = (index: number): string => [...String(index)].map((digit) => 'bcdfghjklm'[Number(digit)]).join('o');

/**
 * Each lesson is new, or with `isRepeating` the same for the same first error or last tool. The judge finds
 * every replay unclear, so each new lesson is tried once and none is rewritten.
 */
function setUp(prompts: 'full' | 'compact', isRepeating = false): { ace: Ace; model: ScriptedModel } {
  const causes: string[] = [];
  function lessonFor({ prompt }: ModelRequest): string {
    const own = prompt.split('# Feedback')[0] ?? '';
    const cause = /FAILED: "(\D*)/.exec(own)?.[1] ?? [...own.matchAll(/^tool "(\w+)"/gm)].at(-1)?.[1] ?? '';
    const index = isRepeating && causes.includes(cause) ? causes.indexOf(cause) : causes.push(cause) - 1;
    return `Handle k${wordFor(index)} with m${wordFor(index)} then p${wordFor(index)}.`;
  }
  const model = scriptedModel({
    reflector: (request) => ({ key_insight: lessonFor(request) }),
    judge: { verdict: 'unclear' },
    curator: ({ prompt }) => ({
      repeats: [],
      operations: [...prompt.matchAll(/^(\d+)\. (".*")$/gm)].map(([, number, text = '']) => ({
        ...{ type: 'add', content: JSON.parse(text), lessons: [Number(number)] },
      })),
    }),
    trial: { tool: '', input: '', answer: 'Let me check that first.' },
  });
  return { ace: createAce({ name: 'airline', model, prompts, store: memoryStore(), learning: 'external' }), model };
}

describe.skipIf(!data)("tau-bench's airline conversations (needs ACE_DATA_DIR)", { timeout: 240_000 }, () => {
  const runs: RecordedRun[] = [];
  let rows: Row[] = [];
  beforeAll(async () => {
    const traces = await readTraces(path, { scores: { reward: [0, 1] }, ignore: ['info', 'task_id', 'trial'] });
    for await (const run of traces) runs.push(run);
    rows = JSON.parse(readFileSync(path, 'utf8'));
  }, 60_000);

  it('have 73 tool errors, which fall into 10 groups', async () => {
    const { groups } = await setUp('full').ace.runs.import(runs, { dryRun: true });
    const errors = groups.filter(({ kind }) => kind === 'tool-error').sort((a, b) => b.occurrences - a.occurrences);
    expect(errors.map(({ occurrences }) => occurrences)).toEqual([24, 15, 11, 8, 4, 4, 3, 2, 1, 1]);
    expect(
      errors
        .slice(0, 6)
        .map(({ title }) => title.split(': ')[1])
        .sort(),
    ).toEqual([
      'certificate cannot be used to update reservation',
      'flight … not available on date …',
      'gift card balance is not enough',
      'not enough seats on flight …',
      'payment amount does not add up, total price is …, but paid …',
      'payment method not found',
    ]);
  });

  it.each(['full', 'compact'] as const)(
    'show the Reflector every error of a chosen run, and never `info`: %s',
    async (prompts) => {
      const { ace, model } = setUp(prompts);
      const learned: number[] = [];
      await ace.runs.import(runs, {
        onProgress: ({ run }) => void (run.status === 'learned' && learned.push(run.index)),
      });
      const asked = model.requests.filter(({ role }) => role === 'reflector');
      const failed = learned.flatMap((index) => {
        const texts = (rows[index] as Row).traj.map(({ role, content }) => ({ role, text: content ?? '' }));
        const errors = texts
          .filter(({ role, text }) => role === 'tool' && text.startsWith('Error'))
          .map(({ text }) => text);
        return errors.length > 0 ? [errors] : [];
      });
      expect(failed.length).toBeGreaterThan(15);
      for (const errors of failed)
        expect(asked.some(({ prompt }) => errors.every((error) => prompt.includes(error)))).toBe(true);
      const sent = JSON.stringify(model.requests.map(({ system, examples, prompt }) => [system, examples, prompt]));
      expect(rows.filter(({ info }) => sent.includes(info.task.instruction.slice(0, 60)))).toEqual([]);
    },
  );

  it.for([false, true])(
    'take fewer model calls than learning from each, where lessons repeat: %s',
    async (isRepeating, { annotate }) => {
      const [grouped, each] = [setUp('full', isRepeating), setUp('full', isRepeating)];
      const { cost, runs: counts } = await grouped.ace.runs.import(runs);
      const { learned } = await each.ace.learn(runs);
      const [few, all] = [grouped, each].map(({ model }) => model.requests.length) as [number, number];
      await annotate(
        `import: ${counts.learned} runs, ${few} calls; learn: ${learned.length} runs, ${all} calls; ${JSON.stringify(cost)}`,
      );
      expect(cost.calls).toBe(few);
      expect(few).toBeLessThan(all);
    },
  );
});
