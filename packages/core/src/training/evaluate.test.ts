import { describe, expect, it } from 'vitest';
import { generate, metric, rows } from '../../test/animals.ts';
import { addAll, httpError, setUp } from '../../test/setup.ts';
import { evaluate } from '../index.ts';

const task = { generate, metric, examples: rows('cat', 'dog') };

describe('evaluate', () => {
  it('scores the playbook, and stores and learns nothing', async () => {
    const { ace, playbook, model } = setUp();
    await addAll(playbook, 'The cat is called catkin.');
    const result = await evaluate({ ace, generate, metric, examples: task.examples });
    expect(result).toMatchObject({ score: 0.5, rows: [{ score: 1 }, { score: 0, output: 'No idea.' }] });
    expect([await ace.runs.list(), model.requests]).toEqual([[], []]);
  });

  it('compares with no playbook', async () => {
    const { ace, playbook } = setUp();
    await addAll(playbook, 'The cat is called catkin.');
    const { comparison } = await evaluate({ ...task, ace, compare: true });
    expect(comparison).toMatchObject({ before: { score: 0 }, gain: 0.5, fixed: [0], verdict: 'cannot tell' });
    await expect(evaluate({ ...task, ace, compare: true, maxModelCalls: 3 })).rejects.toThrow('take 4 calls');
  });

  it('has the judge score against the expected output', async () => {
    const { ace, calls } = setUp({}, { judge: { score: 0.25, comment: 'No name.' } });
    const { rows: scored, usage } = await evaluate({ ace, generate, metric: 'judge', examples: rows('cat') });
    expect([scored, usage.judge?.calls]).toMatchObject([[{ score: 0.25, comment: 'No name.' }], 1]);
    expect(calls('judge')[0]?.prompt).toMatch(/No idea.*# Expected output\n"The cat is called catkin."/s);
  });

  it.each(['full', 'compact'] as const)(
    'holds the %s Generator to the choices, and follows placement',
    async (prompts) => {
      const { ace, playbook, calls } = setUp({ prompts, placement: 'user' }, { generator: { final_answer: 'pet' } });
      await addAll(playbook, 'Be brief.');
      await evaluate({ ace, metric, examples: rows('cat'), choices: ['pet', 'wild'] });
      expect(calls('generator')).toMatchObject([
        {
          system: expect.stringMatching(/one of: pet, wild\.$/),
          prompt: expect.stringMatching(/^cat\n.*Be brief\.$/s),
          schema: { properties: { final_answer: { enum: ['pet', 'wild'] } } },
        },
      ]);
    },
  );

  it('warns when the agent ignores the playbook on trial', async () => {
    const { ace, playbook, errors } = setUp();
    await addAll(playbook, 'Be brief.');
    await evaluate({ ace, metric, examples: task.examples, generate: () => 'No idea.' });
    expect(errors).toMatchObject([{ message: expect.stringContaining('did not use the playbook') }]);
  });

  it.each(['maxModelcalls', 'test'])('refuses the option %s, which it would not act on', async (option) => {
    await expect(evaluate({ ...task, ace: setUp().ace, [option]: 1 })).rejects.toThrow(`"${option}"`);
  });

  it('refuses no examples, a score out of range, and an agent that is down', async () => {
    const { ace } = setUp();
    await expect(evaluate({ ...task, ace, examples: [] })).rejects.toThrow('at least one example');
    await expect(evaluate({ ...task, ace, metric: () => 80 })).rejects.toThrow('from 0 to 1');
    await expect(evaluate({ ...task, ace, generate: () => Promise.reject(httpError(401)) })).rejects.toThrow(
      'HTTP 401',
    );
  });
});
