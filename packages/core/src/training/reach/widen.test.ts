import { describe, expect, it } from 'vitest';
import { metric } from '../../../test/animals.ts';
import { contentsOf, dumpOf, type Setup, setUp } from '../../../test/setup.ts';
import { type Ace, type AceOptions, type Example, type ModelRequest, memoryStore, train } from '../../index.ts';

const lost = { input: 'my card is lost', expected: 'lost_card' };
const stolen = { input: 'a thief took my card and wallet', expected: 'lost_card' };
const fee = { input: 'why this fee on my card', expected: 'card_fee' };

function reflector({ prompt }: ModelRequest): { key_insight: string } {
  const [, input, label] = /Message: (.*)\nRight answer: (.*)/.exec(prompt) ?? [];
  return { key_insight: `When ${input}, answer ${label}.` };
}
const curator = ({ prompt }: ModelRequest) => ({
  operations: [{ type: 'add', content: prompt.replace('Lesson: ', '') }],
});

const small = (options: Partial<AceOptions> = {}): Setup =>
  setUp(
    {
      prompts: 'compact',
      select: { maxBullets: 1 },
      placement: 'user',
      batchSize: 1,
      concurrency: 1,
      successSampleRate: 1,
      ...options,
    },
    { reflector, curator },
  );

/** It gives the label of whatever lesson it is sent. */
async function generate({ input }: Example, { ace }: { ace: Ace }): Promise<string> {
  return /answer (\w+)/.exec((await ace.startRun({ input })).playbookText)?.[1] ?? 'unknown';
}

const contextsIn = async ({ playbook }: Setup): Promise<unknown[]> =>
  (await playbook.get()).bullets.map(({ metadata }) => metadata.contexts);

describe('an example whose label a bullet was taught already', () => {
  it('becomes a context of that bullet, with no call but its first try', async () => {
    const setup = small();
    const report = await train({ ace: setup.ace, generate, metric, examples: [lost, stolen], publish: false });
    expect(report.playbook.bullets.map(({ metadata }) => metadata?.contexts)).toEqual([[lost.input, stolen.input]]);
    expect(report.bullets[0]?.taughtBy.map(({ input }) => input)).toEqual([lost.input, stolen.input]);
    expect(setup.calls('reflector')).toHaveLength(1);
  });

  it('makes that bullet the one that it is sent, where it was sent another', async () => {
    const setup = small();
    const misled = { input: 'why is this card gone', expected: 'lost_card' };
    const report = await train({ ace: setup.ace, generate, metric, examples: [lost, fee, misled] });
    expect(report.trainingScores).toEqual([0, 0, 0]);
    expect(await contextsIn(setup)).toEqual([[lost.input, misled.input], [fee.input]]);
    expect(await generate(misled, setup)).toBe('lost_card');
  });

  it('gets a lesson of its own if the agent does not take that bullet to apply', async () => {
    const setup = small();
    const literal = async ({ input }: Example, { ace }: { ace: Ace }): Promise<string> =>
      (await ace.startRun({ input })).playbookText.includes(input) ? 'lost_card' : 'unknown';
    await train({ ace: setup.ace, generate: literal, metric, examples: [lost, stolen] });
    expect(await contextsIn(setup)).toEqual([[lost.input], [stolen.input]]);
  });

  it('is left out if the bullet would then take over another run', async () => {
    const setup = small();
    const near = { input: 'cash machine abroad', expected: 'card_fee' };
    const examples = [{ input: 'lost abroad', expected: 'lost_card' }, { ...fee, input: 'fee for cash' }, near];
    const mislabelled = { input: 'cash machine abroad, cash machine', expected: 'lost_card' };
    const { rejected } = await train({ ace: setup.ace, generate, metric, examples: [...examples, mislabelled] });
    expect(rejected.map(({ reason }) => reason)).toEqual(['it failed its trial: it breaks another run']);
    expect((await contextsIn(setup)).flat()).not.toContain(mislabelled.input);
  });

  it.each<[string, Partial<AceOptions>, Example[]]>([
    ['trials are off', { trial: false }, [lost, stolen]],
    ...['42', 'B', 'Yes'].map((expected): [string, object, Example[]] => [
      `the label is ${expected}`,
      {},
      [lost, stolen].map(({ input }) => ({ input, expected })),
    ]),
  ])('is no context where %s', async (_, options, examples) => {
    const setup = small(options);
    await train({ ace: setup.ace, generate, metric, examples });
    expect((await contextsIn(setup))[0]).toEqual([lost.input]);
  });

  describe('where the nearest examples all had the answer that it was given', () => {
    const fees = ['card fee', 'card fee abroad', 'monthly card fee'].map((input) => ({ ...fee, input }));
    const odd = { input: 'gift voucher fee', expected: 'vouchers' };

    it.each([1, 2])('stays out if the agent would follow its lesson there too, in %i epochs', async (epochs) => {
      const setup = small();
      await train({ ace: setup.ace, generate, metric, examples: [...fees, odd], epochs });
      expect(await contentsOf(setup.playbook)).toEqual(['When card fee, answer card_fee.']);
    });

    it('gets in if the agent tells the cases apart', async () => {
      const setup = small();
      const careful = async (example: Example, trial: { ace: Ace }): Promise<string> => {
        const label = await generate(example, trial);
        return label === 'vouchers' && !example.input.includes('voucher') ? 'card_fee' : label;
      };
      await train({ ace: setup.ace, generate: careful, metric, examples: [...fees, odd] });
      expect(await contentsOf(setup.playbook)).toContain('When gift voucher fee, answer vouchers.');
    });
  });

  it('leaves the store when its run is forgotten, and its bullet stays', async () => {
    const store = memoryStore();
    const setup = small({ store });
    await train({ ace: setup.ace, generate, metric, examples: [lost, fee, stolen] });
    expect(await dumpOf(store)).toContain('thief');
    await setup.ace.forget({ runId: (await setup.playbook.get()).bullets[0]?.sources[1] ?? '' });
    expect(await dumpOf(store)).not.toContain('thief');
    expect(await contextsIn(setup)).toEqual([[lost.input], [fee.input]]);
  });

  it('leaves a promoted copy of the bullet too', async () => {
    const store = memoryStore();
    const setup = small({ store });
    await train({ ace: setup.ace, generate, metric, examples: [lost, stolen], scope: ['acme'] });
    const [{ id = '', sources = [] } = {}] = (await setup.ace.playbook(['acme']).get()).bullets;
    await setup.ace.playbook(['acme']).promote(id, []);
    await setup.ace.forget({ runId: sources[1] ?? '', scope: ['acme'] });
    expect(await dumpOf(store)).not.toContain('thief');
    expect(await contextsIn(setup)).toEqual([[lost.input]]);
  });

  it('goes with the bullet when the run that worded that is forgotten', async () => {
    const store = memoryStore();
    const { ace, playbook } = small({ store });
    await train({ ace, generate, metric, examples: [lost, fee, stolen] });
    await ace.forget({ runId: (await playbook.get()).bullets[0]?.sources[0] ?? '' });
    expect(await dumpOf(store)).not.toContain(lost.input);
    expect(await contentsOf(playbook)).toEqual([`When ${fee.input}, answer card_fee.`]);
  });
});
