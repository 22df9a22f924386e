import { equal, match, ok } from 'node:assert/strict';
import { type Ace, memoryStore, type RunRecord, type StartRunOptions, type Step } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { type Cases, refused, times, trimmed } from './limits-case.ts';

type Parts = Partial<StartRunOptions> & { steps?: Step[]; output?: string; aliases?: string[] };

async function stored(ace: Ace, { steps = [], aliases = [], output = 'No.', ...start }: Parts): Promise<RunRecord> {
  const run = await ace.startRun({ input: 'Hello', ...start });
  for (const step of steps) run.record(step);
  for (const alias of aliases) run.alias(alias);
  await run.end({ output });
  const record = await ace.runs.get(run.id);
  ok(record, 'the run was not stored');
  return record;
}

const fieldOf = (run: RunRecord, index: number, field: string): unknown => Object(run.steps[index])[field];
const quiet = () => scriptedModel({ reflector: { key_insight: '' } });

export const runCases: Cases = {
  async 'A comment or an expected output'({ ace, open, huge }) {
    await refused(() => ace.feedback('run', { comment: huge }));
    await refused(() => ace.feedback('run', { expected: huge }));
    const scoring = open({ model: quiet(), metric: () => ({ score: 0, comment: huge }) });
    const { id } = await stored(scoring, {});
    await scoring.flush();
    trimmed((await ace.runs.get(id))?.feedback[0]?.comment, 8000);
  },
  async 'Feedback sources for one run'({ ace }) {
    for (const source of times(20, String)) await ace.feedback('run', { score: 0, source });
    await refused(() => ace.feedback('run', { score: 0, source: 'one more' }));
  },
  async 'A name, an id or a part of a scope'({ ace, open, huge, errors }) {
    await refused(() => open({ name: huge }));
    await refused(() => ace.feedback(huge, { score: 0 }));
    await refused(() => ace.playbook([huge]).get());
    await ace.startRun({ input: 'Hello', userId: huge });
    await refused(() => Promise.reject(errors[0]));
  },
  async 'Any one text of a run'({ ace, huge }) {
    const steps: Step[] = [
      { type: 'tool', name: 'find', input: { huge }, error: huge },
      { type: 'tool', name: 'draw', output: new Uint8Array(huge.length) },
      { type: 'model', text: huge },
    ];
    const run = await stored(ace, { input: huge, instructions: huge, output: huge, steps });
    const texts = [run.input, run.instructions, run.output, fieldOf(run, 0, 'input'), fieldOf(run, 0, 'error')];
    for (const text of [...texts, fieldOf(run, 2, 'text')]) trimmed(text, 100_000);
    match(String(fieldOf(run, 1, 'output')), new RegExp(`${huge.length} bytes`));
  },
  async "A run's tools"({ ace, many }) {
    const { tools = [] } = await stored(ace, {
      tools: many({ name: 'find', description: 'So many words. '.repeat(100) }),
    });
    equal(tools.length, 500);
    trimmed(tools[0]?.description, 100_000 / 500);
  },
  async "A tool's name or a step's id"({ ace, huge }) {
    const run = await stored(ace, { steps: [{ type: 'tool', id: huge, name: huge }] });
    for (const field of ['id', 'name']) trimmed(fieldOf(run, 0, field), 256);
  },
  async 'Tool calls in one reply'({ ace, many }) {
    const run = await stored(ace, { steps: [{ type: 'model', toolCalls: many({ name: 'find' }) }] });
    const calls = fieldOf(run, 0, 'toolCalls') as { name: string }[];
    equal(calls.length, 50);
    match(calls.at(-1)?.name ?? '', /calls trimmed/);
  },
  async "A run's steps"({ ace }) {
    const tool = (index: number): Step => ({ type: 'tool', name: 'find', error: index === 900 ? 'Gone.' : undefined });
    const { steps } = await stored(ace, { steps: times(2000, tool) });
    equal(steps.length, 400);
    match(JSON.stringify(steps), /steps trimmed.*Gone\./);
  },
  async "A run's history"({ ace, many }) {
    const { history } = await stored(ace, { history: many({ role: 'user', text: 'So many words. '.repeat(5000) }) });
    equal(history.length, 400);
    equal(history[0]?.text.length, 75_000);
    match(history[1]?.text ?? '', /messages trimmed/);
    trimmed(history[399]?.text, 200_000 / 400);
  },
  async 'Other ids that find a run, such as response ids'({ ace }) {
    const run = await stored(ace, { aliases: times(1000, (index) => `alias-${index}`) });
    equal(run.aliases.length, 200);
    equal(run.aliases.at(-1), 'alias-999');
  },
  async 'Runs that wait for a store that is down'({ open, errors }) {
    const ace = open({ store: { ...memoryStore(), writeRun: () => Promise.reject(new Error('It is down.')) } });
    const serve = async (): Promise<void> => (await ace.startRun({ input: 'Hello' })).end({ output: 'No.' });
    await Promise.all(times(5000, serve));
    // Only runs that have waited for 5 seconds are given up, so the clock is moved on.
    const { now } = Date;
    Date.now = () => now() + 60_000;
    await Promise.all(times(10, serve)).finally(() => (Date.now = now));
    await ace.close();
    equal(errors.filter(({ code }) => code === 'limit-exceeded').length, 10);
  },
  async 'Runs in the memory store, but for pending ones'({ open }) {
    const ace = open({ store: memoryStore() });
    await Promise.all(times(2100, () => stored(ace, {}).catch(() => undefined)));
    equal((await ace.runs.list({ limit: 9999 })).length, 2000);
  },
  async "A run in the Reflector's prompt"({ open }) {
    const model = quiet();
    const text = 'So many words. '.repeat(260);
    const steps = times(100, (): Step => ({ type: 'tool', name: 'find', input: text, output: text }));
    await open({ model }).learn([{ input: 'Hello', output: 'No.', steps, feedback: { score: 0 } }]);
    trimmed(model.requests[0]?.prompt, 72_000);
  },
};
