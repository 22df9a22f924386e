import { describe, expect, it } from 'vitest';
import { generate, manyAnimals, metric, reflector, rows } from '../../test/animals.ts';
import { addAll, contentsOf, setUp } from '../../test/setup.ts';
import { train } from '../index.ts';
import { gainInterval, scoreInterval } from './intervals.ts';

const times = (count: number, animal: string): string[] => Array(count).fill(animal);

describe('the report', () => {
  it('gives the verdict, the rows that changed, and the evidence for each bullet', async () => {
    const { ace } = setUp({}, { reflector });
    const test = [...rows('owl', ...times(9, 'cat')), { input: 'dog', expected: 'No idea.' }];
    const report = await train({ ace, generate, metric, examples: [...rows('cat'), ...rows('dog')], test });
    expect(report.test).toMatchObject({ verdict: 'better', fixed: [1, 2, 3, 4, 5, 6, 7, 8, 9], broken: [10] });
    expect(report.bullets[0]).toMatchObject({
      content: 'The cat is called catkin.',
      taughtBy: [{ input: 'cat', output: 'No idea.', score: 0 }],
      test: { sent: 11, fixed: 9, broken: 1 },
    });
  });

  it('names the rows that training has seen, whatever their case and spacing', async () => {
    const { ace } = setUp({}, { reflector });
    const sets = { examples: rows('big cat'), validation: rows('owl'), test: rows('owl', ' Big  CAT', 'big cat?') };
    expect((await train({ ace, generate, metric, ...sets })).overlap).toEqual({ validation: [], test: [1] });
  });

  it('publishes nothing that the test rows show to be worse, though validation liked it', async () => {
    const { ace, playbook } = setUp({}, { reflector });
    const test = times(10, 'cat').map((input) => ({ input, expected: 'No idea.' }));
    const report = await train({ ace, generate, metric, examples: rows('cat'), validation: rows('cat'), test });
    expect([report.test?.verdict, report.published, await contentsOf(playbook)]).toEqual(['worse', undefined, []]);
  });
});

describe('online mode', () => {
  it('scores each example before learning from it, against the start', async () => {
    const { ace, playbook } = setUp({ batchSize: 1 }, { reflector });
    await addAll(playbook, 'The owl is called owlkin.');
    const report = await train({ ace, generate, metric, examples: rows('cat', 'cat', 'dog', 'owl'), mode: 'online' });
    expect(report).toMatchObject({
      trainingScores: [0, 1, 0, 1],
      online: { before: { score: 0.25 }, after: { score: 0.5 }, fixed: [1] },
      usage: { generator: { calls: 7 } },
    });
  });

  it('finds no gain in rows that it has only memorised, and takes no epochs', async () => {
    const options = {
      ace: setUp({}, { reflector }).ace,
      generate,
      metric,
      examples: manyAnimals(20),
      mode: 'online',
    } as const;
    expect((await train(options)).online).toMatchObject({ gain: 0, verdict: 'cannot tell' });
    await expect(train({ ...options, epochs: 2 })).rejects.toThrow('one pass');
  });
});

describe('intervals', () => {
  it("match Wilson's for 81 of 100, and claim no gain from three rows", () => {
    expect(scoreInterval([...Array(81).fill(1), ...Array(19).fill(0)])).toEqual([
      expect.closeTo(0.722, 3),
      expect.closeTo(0.875, 3),
    ]);
    expect(gainInterval([1, 1, 1])[0]).toBeLessThan(0);
    expect(gainInterval(Array(30).fill(1))[0]).toBeGreaterThan(0.5);
  });
});
