import { AceError } from '@ace/core';
import { describe, expect, it } from 'vitest';
import {
  breakable,
  easy,
  filledWith,
  fixable,
  generate,
  info,
  runs,
  trained,
  trainingReport,
} from '../../test/report-runs.ts';
import { type Report, reportOfTraining, reportToHtml, reportToText } from './index.ts';

const proseOf = (report: Report): string => reportToText(report).replace(/\s+/g, ' ');

describe('the verdict', () => {
  it.each([
    [
      'better',
      'better',
      /^Better: .* On 60 test rows the score went from 66\.7% to 95\.0%: \+28\.3 points \(paired 95% interval \+[\d.]+ to \+[\d.]+\)\. Published as revision 1,/,
    ],
    ['worse', 'worse', /^Worse: .* -40\.0 points .* Not published, because it did worse on the test rows/],
    [
      'cannotTell',
      'cannot tell',
      /^Cannot tell: .* With 40 rows, only a change of about 15 points or more could have shown/,
    ],
    [
      'startWon',
      'cannot tell',
      /^No change: the starting playbook won\. It scores 100\.0% on 10 test rows .* no trained version beat/,
    ],
    ['noTest', null, /^No verdict: no test rows .* from 0\.0% to 100\.0%, but that overstates the gain/],
    ['online', 'better', /^Better: online learning .* On 40 online rows, each answered before/],
    ['evaluation', null, /^The score is 80\.0% on 40 rows\. .* no verdict.* Rows missed \(2 of 8\)/],
    ['compared', 'better', /^Better: .* from 40\.0% without the playbook to 80\.0% with it/],
  ] as const)('of %s', async (name, verdict, words) => {
    const report = await runs[name]();
    expect(report.verdict).toBe(verdict);
    expect(proseOf(report)).toMatch(words);
    const lines = reportToText(report).split('\n');
    expect(lines.filter((line) => line.length > 80)).toEqual([]);
    expect(lines.length).toBeLessThanOrEqual(45);
  });

  it('does not call it publishing when nothing was learned', async () => {
    const report = await trainingReport({ examples: easy(2), validation: undefined, test: easy(4) });
    expect(proseOf(report)).toMatch(/^No change: .* Not published, because training ended with no new version/);
  });

  it('claims no sensitivity for a handful of rows', async () => {
    expect(proseOf(await trainingReport({ test: fixable(2) }))).toContain(
      'With only 2 rows, no change could have shown',
    );
  });

  it('says when publishing was off, and what checked a playbook without validation rows', async () => {
    expect(proseOf(await trainingReport({ publish: false }))).toContain('publishing was turned off');
    expect(proseOf(await trainingReport({ validation: undefined, validateEvery: undefined }))).toContain(
      'as its score did not fall',
    );
  });
});

describe('the cautions', () => {
  it('say how far a budget let the run get, and which test rows are training rows', async () => {
    const report = await runs.budget();
    expect(report.training?.examplesSeen).toBeLessThan(24);
    expect(proseOf(report)).toContain(`The budget ran out after ${report.training?.examplesSeen} training examples`);
    expect(proseOf(report)).toMatch(/2 test rows are also in the training data.*\(rows 13, 14\)/);
    expect(report.training?.overlap.test[0]).toEqual({ row: 13, input: fixable(1, 'I rang yesterday')[0]?.input });
  });

  it('count rows lost to errors, and keep causes out of the data', async () => {
    const report = await trainingReport({
      test: [...fixable(5), ...easy(1)],
      generate(example, trial) {
        if (example.input.includes('park'))
          throw new AceError('model-failed', 'It timed out.', { cause: 'the prompt' });
        return generate(example, trial);
      },
    });
    expect(proseOf(report)).toContain('Errors hit 1 of 6 test rows');
    expect(report.errors).toEqual([
      { code: expect.any(String), message: expect.stringContaining('timed out'), count: 2 },
    ]);
    expect(JSON.parse(JSON.stringify(report))).toEqual(report);
  });

  it('say what weakens the test rows as evidence', async () => {
    const report = await trainingReport({ validation: fixable(2), test: [...fixable(3), ...fixable(3)] });
    expect(proseOf(report)).toMatch(/The 6 test rows hold 3 distinct inputs.* chosen on 4 of the test rows/);
  });

  it('point at the metric when it passes nothing', async () => {
    expect(proseOf(await trainingReport({ metric: () => false }))).toContain('Every answer scored 0');
    expect(proseOf(await runs.noTest())).not.toContain('Every answer scored 0');
  });

  it('say when the live playbook, or the start, is not what a reader would think', async () => {
    const raw = await trained();
    const proseWith = (changes: object): string => proseOf(reportOfTraining({ ...raw, ...changes }, info));
    const rejected = [{ operation: {}, reason: 'a-00001 changed in the meantime' }];
    expect(proseWith({ published: { ...raw.published, rejected } })).toContain('Publishing left out 1 change');
    expect(proseWith({ published: { ...raw.published, applied: [], proposed: [{}] } })).toContain('Not live yet');
    expect(proseWith({ published: undefined, isTestUnfinished: true })).toMatch(/resume the run\. Not published/);
    expect(proseWith({ examplesSeen: 30 })).toContain('an earlier one published after 6 training examples');
  });

  it('say when errors stopped the run', async () => {
    const report = await trainingReport({
      generate: (example, trial) =>
        example.input.includes('rang') ? Promise.reject(new Error('Down.')) : generate(example, trial),
    });
    expect(proseOf(report)).toMatch(
      /^No change: .* no new version .* Repeated errors stopped the run after \d+ training/,
    );
  });
});

describe('the data', () => {
  it('pairs the answers of each changed row', async () => {
    expect((await runs.better()).comparison?.broken[0]).toEqual({
      ...breakable(1)[0],
      row: 21,
      before: { score: 1, output: 'general' },
      after: { score: 0, output: 'billing' },
    });
  });

  it('gives answers that are not text as text', async () => {
    const raw = await trained({ test: fixable(1) });
    Object.assign(raw.test?.before.rows[0] ?? {}, { output: { team: 'none' } });
    Object.assign(raw.test?.after.rows[0] ?? {}, { output: { id: 1n } });
    expect(reportOfTraining(raw, info).comparison?.fixed).toMatchObject([
      { before: { output: '{"team":"none"}' }, after: { output: '{ id: 1n }' } },
    ]);
  });

  it('groups rejected operations by reason, whichever bullet they name', async () => {
    const reasons = ['it changes nothing', 'duplicate of routing-00001', 'duplicate of common-mistakes-00002'];
    const rejected = reasons.map((reason) => ({ operation: {}, reason }));
    expect(reportOfTraining({ ...(await trained()), rejected }, info).training?.rejected).toEqual([
      { reason: 'duplicate of a lesson', count: 2 },
      { reason: 'it changes nothing', count: 1 },
    ]);
  });

  it('marks a bullet for its own record, and not for one that every bullet shares', async () => {
    const raw = await trained({ test: [...fixable(1), ...breakable(2), ...easy(7)] });
    const base = { id: 'a-00001', section: 'a', content: 'A.', helpful: 1, harmful: 1, taughtBy: [] };
    const bullets = [
      { ...base, test: { sent: 10, fixed: 1, broken: 2 } },
      { ...base, test: { sent: 3, fixed: 1, broken: 2 } },
      { ...base, test: { sent: 3, fixed: 1, broken: 1 } },
      { ...base, harmful: 2 },
    ];
    const report = reportOfTraining({ ...raw, bullets, copiedExamples: 1 }, info);
    expect(report.training?.bullets.map(({ evidenceAgainst }) => evidenceAgainst)).toEqual([false, true, false, true]);
    expect(proseOf(report)).toMatch(
      /1 lesson copies a training input.* against 2 of 4 lessons.*\(3 of 4\) \[evidence against\]/,
    );
  });

  it('thins the rolling mean of a long run, and ends it on the last example', async () => {
    const raw = await trained();
    const meanOf = (trainingScores: number[]) =>
      reportOfTraining({ ...raw, trainingScores, examplesSeen: 10_000 }, info).training?.rollingMean;
    const long = meanOf(Array.from({ length: 10_000 }, (_, index) => Number(index >= 9500)));
    expect(long?.curve.length).toBeLessThanOrEqual(100);
    expect([long?.window, long?.curve.at(-1)]).toEqual([1000, { examplesSeen: 10_000, score: 0.5 }]);
    expect([meanOf([])?.curve, meanOf([1, 0])?.curve]).toEqual([[], [{ examplesSeen: 10_000, score: 0.5 }]]);
  });
});

describe('text from users', () => {
  it('reaches the terminal with no escape sequence and no line of its own', async () => {
    const text = reportToText(await filledWith('\u001b[2J\u009b31m\u0007\u202ea\r\nPublished'));
    expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(text.match(/^\s*Published/gm)).toHaveLength(1);
  });

  it('fits the terminal in wide characters', async () => {
    const lines = reportToText(await filledWith('語'.repeat(500))).split('\n');
    expect(lines.filter((line) => line.replaceAll('語', '..').length > 80)).toEqual([]);
  });

  it('leaves the page small enough to mail, and the page says what it leaves out', async () => {
    const page = reportToHtml(await filledWith('word '.repeat(2000), 5000, 500));
    expect(page.length).toBeLessThan(4_000_000);
    for (const words of [
      '4,900 of 5,000 rows',
      '300 of 500 lessons',
      '9,400 characters left out',
      'The evidence is against it',
    ]) {
      expect(page.includes(words), words).toBe(true);
    }
  });
});
