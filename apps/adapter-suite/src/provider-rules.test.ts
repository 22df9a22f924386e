import { json } from 'node:stream/consumers';
import { aceMiddleware, aiSdkEmbedder, aiSdkModel } from '@ace/ai-sdk';
import { type AceOptions, createAce, evaluate } from '@ace/core';
import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
import { createOpenAI } from '@ai-sdk/openai';
import { generateText, wrapLanguageModel } from 'ai';
import { describe, expect, it, vi } from 'vitest';
import { chatTeachers, claudeTeachers, type Teacher } from './drivers/teachers.ts';
import { correction, instructions, lesson, question, rule } from './fixtures.ts';
import { type Harness, harness } from './harness.ts';
import { listen } from './server/listen.ts';
import { modelServer } from './server/model-server.ts';
import type { ModelRequest, ScriptedReply } from './server/types.ts';

/** Fits both the Reflector and the Curator. */
const text = JSON.stringify({ key_insight: lesson, bullet_tags: [], operations: [{ type: 'add', content: lesson }] });
const capOf = ({ body }: ModelRequest): number => Number(body.max_tokens ?? body.max_completion_tokens);
const hasSchema = ({ body }: ModelRequest): boolean => 'response_format' in body;

interface Taught extends Harness {
  requests: ModelRequest[];
  bullets(): Promise<string[]>;
  teach(input?: string): Promise<void>;
}

/** Teaches once, against a server that answers unless `enforce` gives another reply. */
async function taught(
  teacher: Teacher,
  enforce: (request: ModelRequest, count: number) => ScriptedReply | false,
  options: Partial<AceOptions> = {},
): Promise<Taught> {
  const { origin, requests } = await modelServer((request) => enforce(request, requests.length) || { text });
  const built = harness({ model: teacher(origin), trial: false, ...options });
  const teach = async (input = question): Promise<void> =>
    void (await built.ace.learn([{ input, output: 'Done.', feedback: { score: 0, comment: correction } }]));
  await teach();
  const bullets = async (): Promise<string[]> =>
    (await built.ace.playbook().get()).bullets.map(({ content }) => content);
  return { ...built, requests, bullets, teach };
}

describe.each(Object.entries(claudeTeachers))('%s on Claude with thinking', (_, teacher) => {
  it('asks for no reasoning, forces no tool, and leaves room above the budget', async () => {
    const { bullets, requests } = await taught(teacher, (request) => {
      const { tool_choice: choice, thinking } = Object(request.body);
      if (/\\?"(?:reasoning|thinking|trace)\\?": ?(?:\\"|\{"type":"string)/.test(JSON.stringify(request.body)))
        return { isRefusal: true };
      const isRefused = ['tool', 'any'].includes(choice?.type) || thinking.budget_tokens >= capOf(request);
      return isRefused && { status: 400 };
    });
    expect([await bullets(), requests.length]).toEqual([[lesson], 2]);
  });

  it("names a refusal's category, and its cure", async () => {
    const { errors } = await taught(teacher, () => ({ isRefusal: true, refusalCategory: 'reasoning_extraction' }));
    expect(errors[0]?.message).toMatch(/refused to answer \(reasoning_extraction\)\. Take any request/);
  });

  it('blames no run when the account has no credit', async () => {
    const message = 'Your credit balance is too low to access the Anthropic API.';
    const { ace, errors } = await taught(teacher, () => ({ status: 400, message }));
    expect((await ace.stats()).runs).toEqual({ pending: 1, failed: 0 });
    expect(errors[0]?.message).toMatch(/credit balance.*Check the account's credit/);
  });

  it('is not taken to be wrong on a row that it refuses', async () => {
    const { origin } = await modelServer(({ parts }) =>
      parts.some((part) => part.text.includes(rule)) ? { text: '{"final_answer": "yes"}' } : { isRefusal: true },
    );
    const { ace, write } = harness({ model: teacher(origin) });
    await write(rule);
    const examples = [{ input: question, expected: 'yes' }];
    const { comparison } = await evaluate({ ace, examples, metric: ({ output }) => output === 'yes', compare: true });
    expect(comparison).toMatchObject({ after: { score: 1 }, gain: 0, fixed: [] });
  });
});

describe.each(Object.entries(chatTeachers))('%s on an OpenAI-compatible server', (name, teacher) => {
  const thinks = (request: ModelRequest): ScriptedReply | false =>
    capOf(request) < 9200 && { isCutOff: true, usage: { outputTokens: capOf(request) } };

  // A LangChain model keeps the cap that it was made with.
  describe.skipIf(name === 'langchainModel')('the output cap', () => {
    it.each(['full', 'compact'] as const)('grows once for a model that thinks, with the %s prompts', async (set) => {
      const { ace, bullets, requests } = await taught(teacher, thinks, set === 'compact' ? { prompts: set } : {});
      expect([await bullets(), requests.map((request) => !!thinks(request))]).toEqual(
        set === 'full' ? [[lesson], [true, false, false]] : [[], [true, false]],
      );
      expect((await ace.runs.list())[0]?.reflection?.keyInsight).toBe(lesson);
    });

    it("stops at the model's own limit", async () => {
      const message = 'max_tokens is too large: 29096. This model supports at most 16384 completion tokens.';
      const { bullets, requests } = await taught(
        teacher,
        (request) => thinks(request) || (capOf(request) > 16_384 && { status: 400, message }),
      );
      expect([await bullets(), requests.slice(-2).map(capOf)]).toEqual([[lesson], [16_384, 16_384]]);
    });

    it.each([
      "'max_tokens' is too large: CAP. This model's maximum context length is 16384 tokens and your request has 1500 input tokens",
      '`inputs` tokens + `max_new_tokens` must be <= 16384. Given: 1500 `inputs` tokens and CAP `max_new_tokens`',
      'max_tokens is more than this model gives.',
    ])('still leaves room to think after the refusal %j', async (wording) => {
      const refuses = (cap: number): ScriptedReply | false =>
        cap > 16_384 - 1500 && { status: 400, message: wording.replace('CAP', String(cap)) };
      const { bullets } = await taught(teacher, (request) => thinks(request) || refuses(capOf(request)));
      expect(await bullets()).toEqual([lesson]);
    });

    it('shrinks where it counts against a limit of 8,000 a minute', async () => {
      const refusals: number[] = [];
      const { bullets, teach, errors } = await taught(teacher, (request, count) => {
        const requested = Math.round(JSON.stringify(request.parts).length / 4.5) + capOf(request);
        const message = `Request too large for model on tokens per minute (TPM): Limit 8000, Requested ${requested}`;
        return requested > 8000 && !!refusals.push(count) && { status: 413, message };
      });
      for (const order of [1, 2]) await teach(`Order ${order} is late. `.repeat(900));
      expect([await bullets(), errors, refusals.length]).toEqual([[lesson], [], 1]);
    });
  });

  it('reads an answer in the reasoning field', async () => {
    const { bullets } = await taught(teacher, (request) => hasSchema(request) && { reasoning: text });
    expect(await bullets()).toEqual([lesson]);
  });

  it('sends a schema again after one reply has failed it', async () => {
    const { requests, teach } = await taught(
      teacher,
      (_, count) => count === 1 && { status: 400, message: 'json_validate_failed' },
    );
    await teach('And my other order?');
    expect(requests.slice(0, 4).map(hasSchema)).toEqual([true, false, true, true]);
  });

  it('takes an error inside a choice for a failed call', async () => {
    const { errors } = await taught(teacher, () => ({ choiceError: { code: 502, message: 'Upstream is down' } }));
    expect(errors[0]).toMatchObject({
      code: 'model-failed',
      message: expect.stringMatching(/Upstream is down|in mid-reply/),
    });
  });

  it('learns nothing from a prompt that the server has cut, and says what to do', async () => {
    const cuts = ({ parts }: ModelRequest): ScriptedReply | false =>
      JSON.stringify(parts).length > 18_000 && { text, usage: { inputTokens: 2050 } };
    const { ace, errors, teach } = await taught(teacher, cuts);
    await teach('The order is late. '.repeat(1000));
    expect(errors[0]).toMatchObject({
      code: 'context-exceeded',
      message: expect.stringContaining('OLLAMA_CONTEXT_LENGTH'),
    });
    expect((await ace.runs.list()).filter(({ reflection }) => reflection)).toHaveLength(1);
  });

  it('names the cure for a wrong key', async () => {
    const { errors } = await taught(teacher, () => ({ status: 401 }));
    expect(errors[0]?.message).toContain('Check the API key');
  });
});

it.each([429, 529])('mastraModel tries again after a %i', async (status) => {
  const { bullets, errors } = await taught(claudeTeachers.mastraModel, (_, count) => count === 1 && { status });
  expect([await bullets(), errors]).toEqual([[lesson], []]);
});

it('the first log line names a missing key', async ({ onTestFinished }) => {
  vi.stubEnv('OPENAI_API_KEY', undefined);
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
  onTestFinished(() => void [vi.unstubAllEnvs(), warn.mockRestore()]);
  const { origin } = await modelServer([]);
  const ace = createAce({
    name: 'support',
    model: aiSdkModel(createOpenAI({ baseURL: origin })('gpt-5')),
    learning: 'external',
  });
  await ace.learn([{ input: question, output: 'Done.', feedback: { comment: correction } }]);
  expect(warn.mock.calls.flat().filter((line) => !line.includes('no store'))[0]).toMatch(
    /no API key\. Set OPENAI_API_KEY/,
  );
});

/** A server that gives `reply` for each body, and the bodies. */
async function jsonServer<Body>(reply: (body: Body) => [status: number, reply: object]): Promise<[string, Body[]]> {
  const bodies: Body[] = [];
  const origin = await listen(async (request, response) => {
    bodies.push((await json(request)) as Body);
    const [status, answer] = reply(bodies.at(-1) as Body);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
  });
  return [origin, bodies];
}

it('aiSdkEmbedder sends 100 texts at most, as Gemini demands', async () => {
  const [baseURL] = await jsonServer<{ input: string[] }>(({ input }) =>
    input.length > 100 ? [400, {}] : [200, { data: input.map((_, index) => ({ index, embedding: [1, 0] })) }],
  );
  const embedder = aiSdkEmbedder(createOpenAI({ baseURL, apiKey: 'test' }).embedding('gemini-embedding-001'));
  expect(await embedder.embed(Array.from({ length: 250 }, String))).toHaveLength(250);
});

it.each([
  ['us.anthropic.claude-sonnet-4-6', [{ cachePoint: { type: 'default' } }]],
  ['anthropic.claude-3-haiku-20240307-v1:0', []],
])('on Bedrock, %s gets the cache mark that it takes', async (modelId, marks) => {
  const message = { role: 'assistant', content: [{ text: 'Hello.' }] };
  const usage = { inputTokens: 1, outputTokens: 1, totalTokens: 2 };
  const [baseURL, bodies] = await jsonServer<{ system: object[] }>(() => [
    200,
    { output: { message }, stopReason: 'end_turn', usage },
  ]);
  const { ace, write } = harness();
  const block = await write(rule);
  const bedrock = createAmazonBedrock({ baseURL, apiKey: 'test', region: 'us-east-1' });
  const model = wrapLanguageModel({ model: bedrock(modelId), middleware: aceMiddleware(ace) });
  for (const _ of [1, 2, 3]) await generateText({ model, instructions, prompt: question });
  expect(bodies.at(-1)?.system).toEqual([{ text: instructions }, { text: block }, ...marks]);
});
