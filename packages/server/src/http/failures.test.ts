import { expect, it } from 'vitest';
import { setUp } from '../../test/api.ts';

it("lists a scope's failures, largest first, a page at a time", async () => {
  const { ace, call } = setUp();
  const failing = (error: string, index: number, scope = ['acme']): Parameters<typeof ace.record>[0] => ({
    ...{ id: `run-${index}`, scope, input: 'Book a room.', output: 'Sorry.' },
    steps: [{ type: 'tool', name: 'book', error }],
  });
  const errors = ['the door is locked', 'room 1 is taken', 'room 2 is taken'];
  await ace.runs.import([...errors.map((error, index) => failing(error, index)), failing('a secret', 9, ['other'])]);

  const first = await call('listFailures', { limit: 1 });
  expect(first).toMatchObject({ failures: [{ title: 'book: room … is taken', count: 2 }], next: 1 });
  const rest = await call('listFailures', { offset: 1, includeBelow: 'true', days: 7 });
  expect(rest).toEqual({ failures: [expect.objectContaining({ title: 'book: the door is locked' })] });
});
