import type { AceOptions } from '@ace/core';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { startApp } from './app.ts';
import type { Driver } from './driver.ts';
import { allDrivers } from './drivers/all.ts';
import { answer, instructions, lookUp } from './fixtures.ts';
import { harness } from './harness.ts';
import { cacheBill, tokensOf } from './server/cache-bill.ts';

const topics = ['refunds', 'invoices', 'vouchers', 'parcels', 'warranties', 'returns'];
const runs = 12;

interface Day {
  options?: Partial<AceOptions>;
  secondsApart?: number;
  /** The app's instructions hold the time, and so are never the same. */
  isTimed?: boolean;
  /** A lesson is added before each run. */
  isLearning?: boolean;
}

/** What a dozen runs of two steps cost with our marks, as a share of what they would without. */
async function shareOf(driver: Driver, { options, secondsApart = 20, isTimed, isLearning }: Day): Promise<number> {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const { ace, write } = harness(options);
  for (const topic of topics) await write(`Questions about ${topic} go to the desk for ${topic}.`);
  const bill = cacheBill();
  let [marked, plain] = [0, 0];
  for (let run = 0; run < runs; run += 1) {
    vi.setSystemTime(Date.now() + secondsApart * 1000);
    if (isLearning) await write(`Form ${run} is ${'very '.repeat(run)}short.`);
    const system = `${instructions.repeat(50)} ${isTimed ? Date.now() : ''}`;
    const app = await startApp({ driver, mode: 'generate' }, ace, [lookUp(1), { text: answer }], {
      instructions: system,
    });
    await app.send({
      input: `Question ${run}, on ${topics[run % topics.length]}`,
      userId: `user-${run}`,
      conversationId: `chat-${run}`,
    });
    for (const { parts } of app.requests) {
      marked += bill(parts, Date.now()).cost;
      plain += tokensOf(parts);
    }
  }
  return marked / plain;
}

describe.each(allDrivers.filter(({ protocol }) => protocol === 'anthropic'))("$name, on Claude's cache", (driver) => {
  it.each<[string, Day, number]>([
    ['the defaults', {}, 0.4],
    ['a holdout', { options: { holdout: 0.2 } }, 0.8],
    ['`select`', { options: { select: { maxBullets: 1 } } }, 1],
    ['`user` placement', { options: { placement: 'user' } }, 1],
    ['`select` and `user` placement', { options: { select: { maxBullets: 1 }, placement: 'user' } }, 1],
    ['calls that are ten minutes apart', { secondsApart: 600 }, 1],
    ['instructions that hold the time', { isTimed: true }, 1],
    ['a new lesson before each run', { isLearning: true }, 1],
  ])('marks do not raise the bill with %s', async (_, day, most) => {
    expect(await shareOf(driver, day)).toBeLessThanOrEqual(most);
  });
});

describe.each(allDrivers)('$name on $protocol', (driver) => {
  it.each(['generate', 'stream'] as const)('counts the block in each call, and its cached part (%s)', async (mode) => {
    const { ace, write } = harness();
    await write('Questions about refunds go to the desk for refunds.', ['acme']);
    const cached = { text: answer, usage: { inputTokens: 2000, cachedTokens: 1900 } };
    const app = await startApp({ driver, mode }, ace, [lookUp(1), cached]);
    await app.send({ scope: ['acme'] });
    // A chat stream has its counts only if the app asks for them.
    const isReported = driver.protocol !== 'openai-chat' || mode === 'generate' || app.requests[0]?.body.stream_options;
    await (await startApp({ driver, mode }, ace)).send({ scope: ['other'] });
    await ace.flush();

    const blockIn = async (
      scope: string[],
    ): Promise<{ calls: number; inputTokens: number; cachedTokens: number } | undefined> =>
      (await ace.stats({ scope, days: 2 })).days.findLast(({ block }) => block.calls > 0)?.block;
    const block = await blockIn(['acme']);
    expect(block?.inputTokens).toBeGreaterThan(40);
    expect(block).toMatchObject({ calls: 2, cachedTokens: isReported ? Number(block?.inputTokens) / 2 : 0 });
    expect([await blockIn([]), await blockIn(['other'])]).toEqual([block, undefined]);
  });
});
