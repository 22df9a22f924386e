import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { scriptedAnswer, taughtAnswer, type Workload } from './workload.ts';

/** A trial's replay of a run is the agent's call, so it cannot be told from one here. */
type Role = 'generator' | 'reflector' | 'curator';

export interface Call {
  role: Role;
  /** Of the whole request body, with its schema, and of the reply's text. */
  bytes: number;
}

export interface Server {
  url: string;
  calls: Call[];
  mostInFlight: number;
  close(): void;
}

export interface Script {
  workload: Workload;
  latencyMs?: number;
  /** For every case whose number this divides, ACE's Curator rewrites a bullet that it was shown, and adds none. */
  rewriteEvery?: number;
}

const mistake = 'The agent gave another answer than the one expected.';

function roleOf(system: string): Role {
  if (/"key_insight"|`Key Insight`/.test(system)) return 'reflector';
  return /"operations"|`Operations`/.test(system) ? 'curator' : 'generator';
}

/** Every lesson fixes its own case and no other, so each is tried in full and passes. */
function replyAsAgent(model: string, request: string, [number = 0]: number[], { workload }: Script): string {
  const answer = request.includes(workload.lesson(number).content) ? taughtAnswer(number) : scriptedAnswer;
  if (model === 'ax') return `Answer: ${answer}`;
  const isBuiltIn = request.includes('final_answer');
  return isBuiltIn ? JSON.stringify({ explanation: 'As asked.', bullet_ids: [], final_answer: answer }) : answer;
}

function replyToAce(role: Role, prompt: string, cases: number[], { workload, rewriteEvery }: Script): object {
  if (role === 'reflector') {
    const failed = prompt.includes('counts as a failure');
    const { content } = workload.lesson(cases[0] ?? 0);
    return { error_identification: failed ? mistake : '', key_insight: content, bullet_tags: [] };
  }
  const id = /^\[(.+?)\]/m.exec(prompt)?.[1];
  const operations = cases.map((number, index) => {
    const change = rewriteEvery && number % rewriteEvery === 0 ? { type: 'update', id } : { type: 'add' };
    return { ...change, ...workload.lesson(number), lessons: [index + 1] };
  });
  return { explanation: 'It is new.', operations };
}

/** Ax reflects a second time unless it is told that nothing was wrong. */
function replyToAx(role: Role, prompt: string, cases: number[], { workload }: Script): string {
  const lesson = workload.lesson(cases[0] ?? 0);
  if (role === 'curator') return `Reasoning: It is new.\nOperations: ${JSON.stringify([{ type: 'ADD', ...lesson }])}`;
  return [
    'Reasoning: As seen.',
    `Error Identification: ${prompt.includes('Metric score: 1') ? 'No error.' : mistake}`,
    'Root Cause Analysis: A missing rule.',
    'Correct Approach: Follow it.',
    `Key Insight: ${lesson.content}`,
    'Bullet Tags: []',
  ].join('\n');
}

/** OpenAI's chat completions on loopback. Each library gets the same lesson for a case, in the form that it asks for. */
export async function serve(script: Script): Promise<Server> {
  let inFlight = 0;
  const http = createServer(async (request, response) => {
    const delay = setTimeout(script.latencyMs ?? 0);
    server.mostInFlight = Math.max(server.mostInFlight, ++inFlight);
    const body = await text(request);
    const { model, messages } = JSON.parse(body) as { model: string; messages: { content: unknown }[] };
    const [system, prompt] = [String(messages[0]?.content), String(messages.at(-1)?.content)];
    const role = roleOf(system);
    const cases = [...prompt.matchAll(/Case (\d+):/g)].map(([, number]) => Number(number));
    const content =
      role === 'generator'
        ? replyAsAgent(model, body, cases, script)
        : model === 'ace'
          ? JSON.stringify(replyToAce(role, prompt, cases, script))
          : replyToAx(role, prompt, cases, script);
    server.calls.push({ role, bytes: Buffer.byteLength(body) + Buffer.byteLength(content) });
    await delay;
    inFlight -= 1;
    const choices = [{ index: 0, message: { role: 'assistant', content }, finish_reason: 'stop' }];
    const usage = { prompt_tokens: Math.ceil(body.length / 4), completion_tokens: Math.ceil(content.length / 4) };
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ id: 'scripted', model, choices, usage }));
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}/v1`;
  const server: Server = { url, calls: [], mostInFlight: 0, close: () => http.close().closeAllConnections() };
  return server;
}
