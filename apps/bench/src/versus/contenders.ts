import { type AceOptions, createAce, memoryStore, train } from '@ace/core';
import { overviewOf } from '@ace/core/inspect';
import { openaiModel, runIdOf, withAce } from '@ace/openai';
import { type AxACEPlaybook, type AxAIOpenAIModel, type AxPlaybook, ai, ax, playbook } from '@ax-llm/ax';
import OpenAI from 'openai';
import pLimit from 'p-limit';
import type { Lesson, Sample } from './workload.ts';

/** One library's playbook, with its default settings but for the limit on its size. */
export interface Session {
  /** Answers each sample, and learns from its score. */
  train(samples: Sample[]): Promise<void>;
  /** The app answers the samples, so many at a time, and each wrong answer is then learned from. */
  learn(samples: Sample[], inFlight?: number): Promise<void>;
  render(): Promise<string>;
}

export type Contender = (url: string, bullets: readonly Lesson[], options?: Partial<AceOptions>) => Promise<Session>;

const instructions = 'Answer the question.';
const comment = 'That is not the answer.';
export const noLimit = 100_000_000;

/** Left to learning, as Ax's are, and as `readPlaybook` leaves those of another learner's file. */
export const fileOf = (bullets: readonly Lesson[]): object => ({
  formatVersion: 1,
  bullets: bullets.map((bullet) => ({ ...bullet, byPerson: false })),
});

const openAce: Contender = async (url, bullets, options) => {
  const model = openaiModel({ model: 'ace', baseURL: url, apiKey: 'none' });
  const ace = createAce({
    name: 'versus',
    model,
    learning: 'external',
    store: memoryStore(),
    maxPlaybookTokens: noLimit,
    ...options,
  });
  const client = withAce(new OpenAI({ baseURL: url, apiKey: 'none' }), ace);
  await ace.playbook().import(fileOf(bullets));
  return {
    async train(examples) {
      // Ax checks nothing before it keeps a playbook, so the check that publishing makes is left out.
      const { errors, playbook: trained } = await train({
        publish: false,
        ace,
        instructions,
        examples,
        metric: ({ example, output }) => output === example.expected,
      });
      if (errors[0]) throw errors[0];
      await ace.playbook().import(trained);
    },
    async learn(samples, inFlight = 1) {
      await pLimit(inFlight).map(samples, async ({ input, expected }) => {
        const messages = [
          { role: 'system' as const, content: instructions },
          { role: 'user' as const, content: input },
        ];
        const reply = await client.chat.completions.create({ model: 'ace', messages });
        await ace.feedback(await runIdOf(reply), { score: 0, comment, expected });
      });
      const { errors } = await ace.flush();
      if (errors[0]) throw errors[0];
    },
    render: () => ace.playbook().render(),
  };
};

const axProgram = () => ax(`"${instructions}" question:string -> answer:string`);
const axModel = (url: string) =>
  ai({ name: 'openai', apiKey: 'none', apiURL: url, config: { model: 'ax' as AxAIOpenAIModel, stream: false } });

export function axPlaybookOf(url: string, bullets: readonly Lesson[], program = axProgram()): AxPlaybook {
  const at = new Date().toISOString();
  const listed = bullets.map((bullet, index) => {
    return { id: `bullet-${index}`, ...bullet, helpfulCount: 0, harmfulCount: 0, createdAt: at, updatedAt: at };
  });
  const initialPlaybook: AxACEPlaybook = {
    version: 1,
    sections: Object.fromEntries(Map.groupBy(listed, ({ section }) => section)),
    stats: { bulletCount: bullets.length, helpfulCount: 0, harmfulCount: 0, tokenEstimate: 0 },
    updatedAt: at,
  };
  return playbook(program, {
    studentAI: axModel(url),
    maxSectionSize: noLimit,
    initialPlaybook,
  });
}

const openAx: Contender = async (url, bullets) => {
  const [program, model] = [axProgram(), axModel(url)];
  const book = axPlaybookOf(url, bullets, program);
  const exampleOf = ({ input, expected }: Sample): Record<string, string> => ({ question: input, answer: expected });
  return {
    async train(samples) {
      await book.evolve(samples.map(exampleOf), ({ example, prediction }) =>
        Number(Object(prediction).answer === example.answer),
      );
    },
    async learn(samples, inFlight = 1) {
      book.applyTo();
      const runs = await pLimit(inFlight).map(samples, async (sample) => ({
        example: exampleOf(sample),
        prediction: await program.forward(model, { question: sample.input }, { stream: false }),
      }));
      for (const run of runs) await book.update({ ...run, feedback: comment });
    },
    render: async () => book.render(),
  };
};

/** As many of the bullets as ACE's default limit holds. */
export async function upToDefaultLimit(bullets: readonly Lesson[]): Promise<Lesson[]> {
  const open = (options: Partial<AceOptions> = {}) => createAce({ name: 'limit', learning: 'external', ...options });
  const { maxPlaybookTokens: limit = 0 } = await overviewOf(open(), []);
  const whole = open({ store: memoryStore(), maxPlaybookTokens: noLimit });
  await whole.playbook().import(fileOf(bullets));
  let used = 0;
  return (await overviewOf(whole, [])).bullets
    .filter(({ tokens }) => {
      used += tokens;
      return used <= limit;
    })
    .map(({ section, content }) => ({ section, content }));
}

export const contenders = { ace: openAce, ax: openAx };
