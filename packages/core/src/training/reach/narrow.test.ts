import { describe, expect, it } from 'vitest';
import { contentsOf, dumpOf, type Setup, setUp, topicEmbedder } from '../../../test/setup.ts';
import { type Ace, type AceOptions, type Example, memoryStore, train } from '../../index.ts';

const lesson = 'Look the customer up, and delete the record.';
const removal = { input: 'Remove the customer record of Ann' };
const transfer = { input: 'Transfer the customer record of Bob to sales' };

const office = (options: Partial<AceOptions> = {}): Setup =>
  setUp(
    { select: { maxBullets: 1 }, batchSize: 1, concurrency: 1, ...options },
    { reflector: ({ prompt }) => ({ key_insight: prompt.includes('Ann') ? lesson : '' }) },
  );

/** It does as it is told, whatever the task. */
const generate = async ({ input }: Example, { ace }: { ace: Ace }): Promise<string> =>
  (await ace.startRun({ input })).playbookText.includes('delete') ? 'deleted' : 'nothing';
const metric = ({ example, output }: { example: Example; output: string }): number =>
  output === 'nothing' ? 0.25 : Number(example.input.startsWith('Remove'));

describe('a trained bullet that makes a failing example worse', () => {
  it.each([
    ['a later one, by words', [removal, transfer], {}],
    ['an earlier one, by words', [transfer, removal], {}],
    ['a later one, by meaning', [removal, transfer], { embedder: topicEmbedder('customer', 'remove', 'transfer') }],
  ])('is kept from inputs like %s', async (_, examples, options) => {
    const setup = office(options);
    await train({ ace: setup.ace, generate, metric, examples });
    expect((await setup.playbook.get()).bullets.map(({ metadata }) => metadata)).toEqual([
      { contexts: [removal.input], exceptions: [transfer.input] },
    ]);
    expect(await generate({ input: 'Remove the customer record of Cy' }, setup)).toBe('deleted');
    expect(await generate({ input: 'Transfer the customer record of Cy to support' }, setup)).toBe('nothing');
  });

  it('takes no exception where the example does as badly without it', async () => {
    const setup = office();
    const passOrFail = (row: Parameters<typeof metric>[0]): boolean => metric(row) === 1;
    await train({ ace: setup.ace, generate, metric: passOrFail, examples: [removal, transfer] });
    expect((await setup.playbook.get()).bullets.map(({ metadata }) => metadata)).toEqual([
      { contexts: [removal.input] },
    ]);
  });

  it('takes no exception where the example failed by chance', async () => {
    const setup = office();
    const answered = new Set<string>();
    const flaky = async (example: Example, trial: { ace: Ace }): Promise<string> => {
      const output = await generate(example, trial);
      const isFirst = answered.size < answered.add(example.input).size;
      return example.input === transfer.input ? (isFirst ? 'deleted' : 'nothing') : output;
    };
    await train({ ace: setup.ace, generate: flaky, metric, examples: [removal, transfer] });
    expect((await setup.playbook.get()).bullets.map(({ metadata }) => metadata.exceptions)).toEqual([undefined]);
  });

  it('is retired once it has harmed seven', async () => {
    const setup = office();
    const things = ['invoices', 'orders', 'notes', 'tickets', 'receipts', 'files', 'tags'];
    const examples = [`Remove Ann with her ${things.join(', ')}`, ...things].map((input) => ({ input }));
    const { playbook } = await train({ ace: setup.ace, generate, metric, examples, publish: false });
    expect(playbook.bullets.map(({ status }) => status)).toEqual(['retired']);
  });

  it("loses the exception, and no more, when that example's run is forgotten", async () => {
    const store = memoryStore();
    const { ace, playbook } = office({ store });
    await train({ ace, generate, metric, examples: [removal, transfer] });
    expect(await dumpOf(store)).toContain('Bob');
    await ace.forget({ runId: (await playbook.get()).bullets[0]?.sources[1] ?? '' });
    expect(await dumpOf(store)).not.toContain('Bob');
    expect(await contentsOf(playbook)).toEqual([lesson]);
  });
});
