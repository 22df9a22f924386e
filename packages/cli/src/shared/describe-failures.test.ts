import { expect, it } from 'vitest';
import { describeFailures } from './describe-failures.ts';

it("prints a group with its lesson, and keeps users' text on its line", () => {
  const text = describeFailures([
    {
      ...{ id: 'f-1', scope: ['acme'], kind: 'tool-error', title: 'book: room … is\n\u001b[2Jtaken', days: [] },
      ...{ count: 1200, occurrences: 1500, chosen: ['a', 'b'] },
      examples: [{ runId: 'a', createdAt: '', input: 'Book a room', text: 'room 7 is\ntaken' }],
      lessons: [{ id: 'general-00001', status: 'live', content: 'Check first.' }],
      cameBack: { count: 1, lastAt: '2026-03-31T09:00:00.000Z' },
    },
  ]);
  expect(text.split('\n')).toEqual([
    'book: room … is taken (1,200 runs, 1,500 errors, in acme, 2 chosen to learn from)',
    '  a: room 7 is taken',
    '  Lesson general-00001: Check first.',
    '  Came back in 1 run after its lesson, last on 2026-03-31.',
  ]);
});
