import { expect, it } from 'vitest';
import { withoutLoop } from './loops.ts';

const cutOff = (items: object[]): string => JSON.stringify({ key_insight: 'Be brief.', items }).slice(0, -4);
const itemsOf = (reply: string): unknown => JSON.parse(withoutLoop(reply) ?? '{}').items;
const tag = (number: number): object => ({ id: `general-${number}`, tag: 'helpful' });
const add = (number: number): object => ({ type: 'add', content: `Lesson ${number}` });
const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);

it('ends a list that goes round in a circle, soon after its first round', () => {
  expect(itemsOf(cutOff(upTo(14).map((index) => tag(index % 9))))).toEqual([...upTo(9), 0].map(tag));
});

it('ends a list that tags ever new ids', () => {
  expect(itemsOf(cutOff(upTo(18).map(tag)))).toEqual(upTo(16).map(tag));
});

it('takes neither many operations nor a few scattered repeats for a loop', () => {
  expect(withoutLoop(cutOff(upTo(40).map(add)))).toBeUndefined();
  expect(withoutLoop(cutOff([0, 1, 1, 2, 2, 3, 3, 4, 5].map(add)))).toBeUndefined();
});
