import { describeScore, oneLine, printAnswer, printHeading } from 'demo-kit';
import { inDays, isRight } from './audit.ts';
import type { Food, Kitchen } from './kitchens.ts';
import type { Label } from './label-printer.ts';
import type { Labeller } from './labeller.ts';

interface Result {
  right: number;
  total: number;
}

function check(request: string, label: Label | undefined, food: Food): boolean {
  const text = label ? `[ ${label.food} | ${inDays(label.days)} | use by ${label.useBy} ]` : 'No label was printed.';
  printAnswer(request, text, isRight(label, food));
  return isRight(label, food);
}

async function exam(labeller: Labeller, { charted, recipes }: Kitchen): Promise<Result> {
  const result = { right: 0, total: 0 };
  for (const food of [...charted, ...recipes]) {
    for (const request of food.unseen) {
      result.right += Number(check(request, await labeller.dryRun(request), food));
      result.total += 1;
    }
  }
  return result;
}

export async function tellStory(labeller: Labeller, kitchen: Kitchen): Promise<{ before: Result; after: Result }> {
  printHeading('1. A dry run. These requests are only scored, never learned from.');
  const before = await exam(labeller, kitchen);
  console.log(`  Right: ${describeScore(before)}`);

  printHeading('2. A shift. A Mastra scorer audits labels against the food safety chart.');
  for (const food of kitchen.charted) {
    const { label, audited } = await labeller.ask(food.request, crypto.randomUUID());
    const hasPassed = check(food.request, label, food);
    const reason = await audited();
    if (!hasPassed) console.log(`    audit: ${oneLine(reason ?? '')}`);
    // A server would leave learning to the background. The demo waits, so as to show each lesson as it comes.
    await labeller.ace.flush();
  }

  printHeading("3. House recipes are not on the chart. The chef corrects their threads in Mastra's memory.");
  for (const food of kitchen.recipes) {
    const thread = crypto.randomUUID();
    const { label } = await labeller.ask(food.request, thread);
    if (check(food.request, label, food)) continue;
    console.log(`    chef: ${food.correction}`);
    await labeller.correct(thread, food.correction);
    await labeller.ace.flush();
  }

  printHeading('4. The dry run again.');
  const after = await exam(labeller, kitchen);

  printHeading(`Before: ${describeScore(before)}. After: ${describeScore(after)}.`);
  return { before, after };
}
