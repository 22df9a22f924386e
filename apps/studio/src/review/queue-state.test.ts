import { expect, it } from 'vitest';
import { emptyQueue, type Queue, refreshed, stepped, without } from './queue-state.ts';

type Keys = Queue<{ key: string }>;

const after = (queue: Keys, keys: string): Keys =>
  refreshed(
    queue,
    [...keys].map((key) => ({ key })),
  );
/** The open item is in capitals, with `!` if it is gone. */
const drawn = ({ items, open, isGone }: Keys): string =>
  items.map(({ key }) => (key === open ? key.toUpperCase() + (isGone ? '!' : '') : key)).join('');

const atB = stepped(after(emptyQueue, 'abc'), 1);

it('puts news at the end, wherever the server lists it', () => {
  expect(drawn(after(atB, 'xcyab'))).toBe('aBcxy');
});

it('keeps an item that was settled elsewhere open until the reviewer moves', () => {
  const gone = after(atB, 'ac');
  expect([gone, stepped(gone, 1), stepped(gone, -1)].map(drawn)).toEqual(['aB!c', 'aC', 'Ac']);
});

it('moves on after a decision, and back from the end', () => {
  const atC = without(atB, 'b');
  expect([atC, without(atC, 'c'), without(without(atC, 'c'), 'a')].map(drawn)).toEqual(['aC', 'A', '']);
});

it('stays put when a decision on another item completes, and at either end', () => {
  expect([without(atB, 'a'), stepped(stepped(atB, 1), 1), stepped(stepped(atB, -1), -1)].map(drawn)).toEqual([
    'Bc',
    'abC',
    'Abc',
  ]);
});

it('ignores a late answer that lists a decided item, but not its return after a rollback', () => {
  const late = after(without(atB, 'b'), 'abc');
  expect([late, after(after(late, 'ac'), 'abc')].map(drawn)).toEqual(['aC', 'aCb']);
});
