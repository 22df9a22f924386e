import { describeScore, oneLine, printAnswer, printHeading, printNote } from 'demo-kit';
import type { Assistant } from './assistant.ts';
import { isRightAnswer, type Shop } from './shops.ts';

interface Result {
  right: number;
  total: number;
}

async function exam(assistant: Assistant, shop: Shop): Promise<Result> {
  const result = { right: 0, total: 0 };
  for (const rule of shop.rules) {
    for (const question of rule.unseen) {
      const { answer } = await assistant.ask(question);
      const isRight = isRightAnswer(shop, rule, answer);
      printAnswer(question, answer, isRight);
      result.right += Number(isRight);
      result.total += 1;
    }
  }
  return result;
}

/** Gives the number of corrections that were needed. */
async function teach(assistant: Assistant, shop: Shop): Promise<number> {
  let corrections = 0;
  for (const rule of shop.rules) {
    const { question, correction } = rule;
    const { answer, runId } = await assistant.ask(question);
    const isRight = isRightAnswer(shop, rule, answer);
    printAnswer(question, answer, isRight);
    if (isRight) continue;
    console.log(`    corrected: ${oneLine(correction)}`);
    await assistant.correct(runId, correction);
    corrections += 1;
  }
  return corrections;
}

export async function tellStory(assistant: Assistant, shop: Shop): Promise<{ before: Result; after: Result }> {
  printHeading('1. Customers ask. These questions are only scored, never corrected.');
  const before = await exam(assistant, shop);
  console.log(`  Right: ${describeScore(before)}`);

  printHeading('2. Staff ask other questions, and correct the wrong answers.');
  const corrections = await teach(assistant, shop);

  printHeading('3. The customers ask again.');
  if (corrections === 0) printNote('  Nothing needed correcting, so the answers would be the same.');
  const after = corrections === 0 ? before : await exam(assistant, shop);

  printHeading(`Before: ${describeScore(before)}. After: ${describeScore(after)}.`);
  return { before, after };
}
