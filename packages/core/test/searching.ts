import { describe, expect, it } from 'vitest';
import type { Ace, ListRunsOptions, RecordedRun, Store } from '../src/index.ts';
import { setUp } from './setup.ts';

const idsOf = async (ace: Ace, options: ListRunsOptions): Promise<string[]> =>
  (await ace.runs.list({ includeBelow: true, ...options })).map(({ id }) => id);

const texts: Record<string, string> = {
  german: 'Die GRÖSSE der Straße',
  french: 'L’hôtel a un cafe\u0301 à Łódź',
  greek: 'Ο ΔΡΌΜΟΣ, İstanbul',
  order: 'Order ORD-1042 was refunded, at $12.50.',
  'other order': 'ORD 77 and ticket 1042; 10420 cars',
  chinese: '我想申请退款，订单A88',
  'other chinese': '退货的货款',
  japanese: 'ガスの返金をお願いします',
  korean: '환불을 원합니다',
  hindi: 'किताब वापस करें',
  operators: 'tea NOT coffee OR "milk"* 👎',
  long: 'Donaudampfschifffahrtsgesellschaft',
};

const queries: [query: string, ids: string[]][] = [
  ['größe strasse', ['german']],
  ['HOTEL Café lodz', ['french']],
  ['δρομος istanbul', ['greek']],
  ['ord1042', ['order']],
  ['ＯＲＤ－１０４２', ['order']],
  ['#1042', ['other order', 'order']],
  ['104', []],
  ['12.50 refund', ['order']],
  ['50.12', []],
  ['refunded refunds', []],
  ['car', []],
  ['退款', ['chinese']],
  ['退', ['other chinese', 'chinese']],
  ['订单a88', ['chinese']],
  ['返金 ｶﾞｽ', ['japanese']],
  ['カス', []],
  ['환불', ['korean']],
  ['किताब', ['hindi']],
  ['कुताब', []],
  ['tea NOT coffee', ['operators']],
  ['tea OR order', []],
  ['-coffee & !"milk (tea:*', ['operators']],
  ["tea'); --\0", ['operators']],
  ['👎', ['operators']],
  ['%', []],
  ['donaudampfschifffahrt', ['long']],
  ['donaudampfschifffahrten', []],
];

/** Every store must find the same. */
export function searching(create: () => Store): void {
  async function holding(runs: RecordedRun[]): Promise<Ace> {
    const { ace } = setUp({ store: create(), review: 'all', deadlineMs: 30_000 });
    for (const run of runs) await ace.record(run);
    return ace;
  }

  describe('searching runs', () => {
    it('finds words in any case, accent and script, and takes no character as an operator', async () => {
      const ace = await holding(Object.entries(texts).map(([id, input]) => ({ id, input, output: 'Noted.' })));
      const found = await Promise.all(queries.map(async ([query]) => [query, await idsOf(ace, { query })]));
      expect(found).toEqual(queries);
      expect(await idsOf(ace, { query: ' ' })).toHaveLength(Object.keys(texts).length);
    });

    it('looks in earlier turns, answers and standing feedback, and shows where', async () => {
      const history = [
        { role: 'user' as const, text: `${'Filler. '.repeat(50)}My kettle leaks. ${'More. '.repeat(50)}` },
      ];
      const steps = [{ type: 'tool' as const, name: 'find', output: 'warehouse' }];
      const ace = await holding([
        { id: 'run', instructions: 'Be polite.', history, input: 'And?', steps, output: 'Sorry!' },
      ]);
      expect(await idsOf(ace, { query: 'warranty' })).toEqual([]);
      await ace.feedback('run', { comment: 'Name the warranty.', expected: 'Two years.' });
      const [run] = await ace.runs.list({ query: 'kettle sorry warranty years' });
      const marked = run?.matches?.map(({ source, parts }) => [
        source,
        parts.map(({ text, isMatch }) => (isMatch ? `[${text}]` : text)).join(''),
      ]);
      expect(marked).toEqual([
        ['output', '[Sorry]!'],
        ['feedback', 'Name the [warranty].'],
        ['feedback', 'Two [years].'],
        ['history', expect.stringMatching(/^….{60}\[kettle\] leaks\..{167}…$/)],
      ]);
      await ace.withdrawFeedback('run');
      for (const query of ['warranty', 'polite', 'warehouse']) expect(await idsOf(ace, { query })).toEqual([]);
    });

    it('filters by score, date, user and scope, and pages what passes', async () => {
      const days = ['2025-12-31T23:59:59.999Z', '2026-01-01T00:00:00Z', '2026-03-31T23:00:00Z', '2026-04-01T00:00:00Z'];
      const scopes = [[], ['acme'], ['acme', 'billing'], ['acme2']];
      const ace = await holding(
        [0, 0.15, 0.1501, undefined].map((score, at) => ({
          ...{
            id: `${at}`,
            input: 'Kettle',
            output: 'Yes',
            createdAt: days[at],
            scope: scopes[at],
            userId: `u${at % 2}`,
          },
          ...(score !== undefined && { feedback: { score } }),
        })),
      );
      const expectations: [ListRunsOptions, string][] = [
        [{ maxScore: 0 }, '0'],
        [{ maxScore: 0.15 }, '10'],
        [{ minScore: 0.1501, maxScore: 1 }, '2'],
        [{ minScore: 0 }, '210'],
        [{ since: '2026-01-01', until: '2026-03-31' }, '21'],
        [{ until: '2026-04-01T00:30:00+02:00' }, '10'],
        [{ since: '1900-01-01', until: '9999-12-31' }, '3210'],
        [{ since: '2026-03-31T23:00:01Z' }, '3'],
        [{ query: 'kettle', userId: 'u1' }, '31'],
        [{ query: 'kettle', status: 'none' }, '3'],
        [{ query: 'kettle', scope: ['acme'] }, '21'],
        [{ query: 'kettle', scope: ['acme'], includeBelow: false }, '1'],
        [{ query: 'kettle', includeBelow: false }, '0'],
        [{ query: 'kettle', minScore: 0, offset: 1, limit: 1 }, '1'],
      ];
      for (const [options, ids] of expectations) {
        expect((await idsOf(ace, options)).join(''), JSON.stringify(options)).toBe(ids);
      }
    });

    it('counts a correction or a complaint that has no score as a score of 0', async () => {
      const feedback = { corrected: { expected: 'No' }, criticised: { comment: 'Wrong.' }, same: { expected: 'Yes' } };
      const ace = await holding(Object.keys(feedback).map((id) => ({ id, input: 'Kettle', output: 'Yes' })));
      for (const [id, given] of Object.entries(feedback)) await ace.feedback(id, given);
      expect((await idsOf(ace, { maxScore: 0.5 })).sort()).toEqual(['corrected', 'criticised']);
      await ace.withdrawFeedback('corrected');
      expect(await idsOf(ace, { maxScore: 0.5 })).toEqual(['criticised']);
    });

    it('filters by the result that each run shows, also after a decision on its lesson', async () => {
      const lessons = {
        approved: 'Refunds need a manager.',
        rejected: 'Parcels leave at noon.',
        left: 'Greet by name.',
      };
      const taught = Object.entries(lessons).map(([id, comment]) => ({ id, feedback: { score: 0, comment } }));
      const others = [{ id: 'bare', feedback: { score: 0 } }, { id: 'silent' }];
      const ace = await holding([...taught, ...others].map((run) => ({ input: run.id, output: 'No.', ...run })));
      async function expectResults(expected: Record<string, string[]>): Promise<void> {
        for (const result of ['none', 'pending', 'learned', 'waiting', 'refused', 'no-lesson', 'failed'] as const) {
          const runs = await ace.runs.list({ result });
          expect(runs.map(({ id, result }) => [id, result.kind])).toEqual(
            (expected[result] ?? []).map((id) => [id, result]),
          );
        }
      }
      await expectResults({ none: ['silent'], pending: ['bare', 'left', 'rejected', 'approved'] });
      await ace.flush();
      const settled = { none: ['silent'], 'no-lesson': ['bare'] };
      await expectResults({ ...settled, waiting: ['left', 'rejected', 'approved'] });
      const playbook = ace.playbook();
      for (const { id, runIds } of await playbook.proposals()) {
        if (runIds.includes('approved')) await playbook.approve(id);
        if (runIds.includes('rejected')) await playbook.reject(id);
      }
      await expectResults({ ...settled, waiting: ['left'], learned: ['approved'], refused: ['rejected'] });
    });
  });
}
