import { expect, it } from 'vitest';
import { contentsOf, setUp } from '../../test/setup.ts';

/** Staff score a user's run without a comment. Gives the live lessons, and those that wait as text. */
async function learn(content: string, input: string, error: string): Promise<[string[], string]> {
  const scripts = { reflector: { key_insight: content }, curator: { operations: [{ type: 'add', content }] } };
  const { ace, playbook } = setUp({ trial: false }, scripts);
  const run = await ace.startRun({ input, userId: 'user-1' });
  run.record({ type: 'tool', name: 'track', error });
  await run.end({ output: 'Sorry.' });
  await ace.feedback(run.id, { score: 0, trusted: true });
  await ace.flush();
  return [await contentsOf(playbook), JSON.stringify(await playbook.proposals())];
}

it.each(['Look', 'Search', 'Find'])('takes "%s" at the start of a lesson for no name', async (verb) => {
  const lesson = `${verb} for a parcel by its order number.`;
  expect(await learn(lesson, `${verb} for my parcel.`, 'Bad key')).toEqual([[lesson], '[]']);
});

it.each([
  ['Mark wants parcels left at the door.', 'Mark here. Where is my parcel?'],
  ['Ingrid the owner signs for parcels.', 'Ingrid here. Where is my parcel?'],
  ['Look wants parcels left at the door.', 'This is Mr Look. Where is my parcel?'],
])('still holds "%s"', async (lesson, input) => {
  expect(await learn(lesson, input, 'Bad key')).toEqual([[], expect.stringContaining('holds a name')]);
});

it("says so when it is the words of a tool's error that hold a lesson", async () => {
  const held = await learn('Look up a parcel by its order number.', 'Where is it?', 'Expected an order number');
  expect(held).toEqual([[], expect.stringContaining("words of a tool's error")]);
});
