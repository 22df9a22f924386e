import { aceMiddleware, runIdOf } from '@ace/ai-sdk';
import { type Ace, createAce } from '@ace/core';
import { generateText, wrapLanguageModel } from 'ai';
import { describeScore, type Models, oneLine } from 'demo-kit';
import { scoreInterval } from '../../../../packages/core/src/stats/intervals.ts';
import { isRightAnswer, type Shop } from '../../../demo-ai-sdk/src/shops.ts';
import { generalQuestions } from './general-questions.ts';

function describe(label: string, marks: boolean[], before?: boolean[]): string {
  const [low, high] = scoreInterval(marks.map(Number)).map((share) => (100 * share).toFixed(0));
  const lost = before ? `; ${before.filter((was, index) => was && !marks[index]).length} lost` : '';
  const score = describeScore({ right: marks.filter(Boolean).length, total: marks.length });
  return `${label}: ${score}, 95% interval ${low} to ${high}${lost}`;
}

/** One correction for each of a shop's rules, with no option but the name and the model. */
export async function measureCorrections(
  shop: Shop,
  { label, languageModel, learner, embedder }: Models,
): Promise<void> {
  async function ask(ace: Ace, prompt: string, notes = ''): Promise<{ text: string; runId: string }> {
    const model = wrapLanguageModel({ model: languageModel, middleware: aceMiddleware(ace) });
    const instructions = `You are the support assistant of ${shop.name}. Answer the customer in one short sentence.${notes}`;
    const result = await generateText({ model, instructions, prompt, maxOutputTokens: 48 });
    console.error(`  ${prompt} ${oneLine(result.text, 120)}`);
    return { text: result.text, runId: await runIdOf(result) };
  }
  async function exam(ace: Ace, notes?: string): Promise<Record<'taught' | 'general', boolean[]>> {
    const [taught, general] = [[] as boolean[], [] as boolean[]];
    for (const rule of shop.rules) {
      for (const question of rule.unseen)
        taught.push(isRightAnswer(shop, rule, (await ask(ace, question, notes)).text));
    }
    for (const [question, answer] of generalQuestions)
      general.push(answer.test((await ask(ace, question, notes)).text));
    return { taught, general };
  }

  const ace = createAce({ name: 'shop', model: learner });
  const spent = async (): Promise<{ calls: number; tokens: number }> => {
    const usage = (await ace.stats({ days: 2 })).days.flatMap((day) => Object.values(day.usage));
    return {
      calls: usage.reduce((sum, { calls }) => sum + calls, 0),
      tokens: usage.reduce((sum, each) => sum + each.inputTokens + each.outputTokens, 0),
    };
  };
  const before = await exam(ace);
  // The simplest alternative, while the playbook is still empty.
  const notes = shop.rules.map(({ question, correction }) => `\n- ${question} ${correction}`).join('');
  const pasted = await exam(ace, `\n\nStaff have corrected your answers to these questions:${notes}`);
  const costs: number[] = [];
  for (const rule of shop.rules) {
    const { text, runId } = await ask(ace, rule.question);
    if (isRightAnswer(shop, rule, text)) continue;
    const { calls } = await spent();
    await ace.feedback(runId, { score: 0, comment: rule.correction, trusted: true });
    const { rejected } = await ace.flush();
    for (const { operation, reason } of rejected) console.error(`    refused, ${reason}: ${JSON.stringify(operation)}`);
    costs.push((await spent()).calls - calls);
  }
  const after = await exam(ace);

  // Loading takes longer than a request would wait for it.
  await embedder.load();
  const playbook = await ace.playbook().export();
  const select = { maxBullets: 2 };
  const selected = await exam(
    createAce({ name: 'shop', playbook, learning: 'off', embedder, select, deadlineMs: 60_000 }),
  );
  const { calls, tokens } = await spent();
  await ace.close();
  console.log(
    [
      `${label}, ${shop.name}`,
      await ace.playbook().render(),
      describe('Taught topics, before', before.taught),
      describe('Taught topics, with the corrections pasted in', pasted.taught),
      describe('Taught topics, after', after.taught),
      describe('Taught topics, after, with select', selected.taught),
      describe('General questions, before', before.general),
      describe('General questions, with the corrections pasted in', pasted.general, before.general),
      describe('General questions, after', after.general, before.general),
      describe('General questions, after, with select', selected.general, before.general),
      `Learning from ${costs.length} corrections took ${calls} calls and ${tokens} tokens. Calls for each: ${costs.join(', ')}.`,
    ].join('\n'),
  );
}
