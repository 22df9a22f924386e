import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { searching } from '../../../test/searching.ts';
import { setUp } from '../../../test/setup.ts';
import { type ListRunsOptions, memoryStore } from '../../index.ts';
import { run } from '../../testing/conformance/records.ts';
import { mayPass, parseOptions } from './filter.ts';
import { matchesIn } from './match.ts';
import { termsOfFilter, termsOfRun } from './terms.ts';

// It has no index, as a store that was written for release 0.1.0 has none.
searching(() => memoryStore());

it('gives a run the terms of every filter that it passes', () => {
  const unit = fc.constantFrom(...'abÉß1٣ -退款ｶﾞ\u0301한👎㍿ﬁ', 'abcdefghi');
  const time = fc.date({ min: new Date('1960'), max: new Date('2070'), noInvalidDate: true });
  const three = <Value>(value: fc.Arbitrary<Value>): fc.Arbitrary<Value[]> =>
    fc.array(value, { minLength: 3, maxLength: 3 }).map((values) => values.sort((a, b) => Number(a) - Number(b)));
  const score = fc.nat(1000).map((thousandths) => thousandths / 1000);
  let passed = 0;
  fc.assert(
    fc.property(
      fc.string({ unit }),
      fc.nat(6),
      fc.nat(20),
      three(time),
      three(score),
      (input, from, to, times, scores) => {
        const [since, createdAt = '', until] = times.map((each) => each.toISOString());
        const stored = run('run', { input, createdAt, feedback: [{ score: scores[1], source: 'user', createdAt }] });
        const filter = parseOptions({
          query: input.slice(from, to),
          since,
          until,
          minScore: scores[0],
          maxScore: scores[2],
        });
        if (!mayPass(stored, filter) || !matchesIn(stored, filter.phrases ?? [])) return true;
        passed += Number(!!filter.phrases?.length);
        const terms = termsOfRun(stored);
        return termsOfFilter(filter).every((anyOf) => anyOf.some((term) => terms.includes(term)));
      },
    ),
    { numRuns: 2000 },
  );
  expect(passed).toBeGreaterThan(200);
});

it.each<[object, string]>([
  [{ since: 'last week' }, 'since: must be a day or a time'],
  [{ until: '2026-02-30' }, 'until'],
  [{ since: '2026-02-02', until: '2026-02-01' }, 'the period ends before it begins'],
  [{ maxScore: 5 }, 'maxScore'],
  [{ minScore: 0.6, maxScore: 0.5 }, 'the lowest score is above the highest'],
  [{ result: 'good' }, 'result'],
  [{ query: 'a'.repeat(501) }, 'query: must be at most 500 characters'],
])('refuses %j', async (options, problem) => {
  await expect(setUp().ace.runs.list(options as ListRunsOptions)).rejects.toThrow(problem);
});
