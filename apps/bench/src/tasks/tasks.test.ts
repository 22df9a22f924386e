import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ModelRequest } from '@ace/core';
import { serveModel } from 'demo-kit';
import { describe, expect, it, onTestFinished } from 'vitest';
import { runPython } from './run-python.ts';
import { runTask } from './run-task.ts';

const lesson = 'Think twice.';

/** Runs a task on one row, with an agent that is right only once it has been taught. */
async function runOn(
  name: Parameters<typeof runTask>[0],
  [pattern, content]: [string, string],
  answer: (isTaught: boolean) => string,
): Promise<{ scores: number[]; requests: string[] }> {
  const folder = mkdtempSync(join(tmpdir(), 'ace-bench-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const part of ['train', 'val', 'test']) writeFileSync(join(folder, pattern.replace('*', part)), content);
  const requests: string[] = [];
  const endpoint = await serveModel({
    async generate({ system, prompt, schema }: ModelRequest) {
      requests.push(`${system}\n---\n${prompt}`);
      const isLearner = /key_insight|operations/.test(JSON.stringify(schema ?? ''));
      const learned = { key_insight: lesson, operations: [{ type: 'add', content: lesson }] };
      return { text: isLearner ? JSON.stringify(learned) : answer(`${system}${prompt}`.includes(lesson)) };
    },
  });
  onTestFinished(endpoint.close);
  const flags = ['--model', 'openai:pupil', '--base-url', endpoint.baseURL, '--report', 'report.json'];
  const options = { flags, cwd: folder, nodeFlags: ['--conditions=ace-source'], stdio: 'ignore' as const };
  expect(await runTask(name, { folder, rows: [1, 1, 1] }, options)).toBe(0);
  const { before, after } = JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8')).comparison;
  return { scores: [before.score, after.score], requests };
}

const reply = (answer: string): string => JSON.stringify({ final_answer: answer, answer });

describe('the tasks', { timeout: 120_000 }, () => {
  it.each(['banking77', 'banking77-ai-sdk'] as const)('%s offers every label', async (name) => {
    const file = 'text,category\n"Lost\nit",lost\nA fee,fees\n';
    const { scores, requests } = await runOn(name, ['*.csv', file], (isTaught) => reply(isTaught ? 'lost' : 'fees'));
    expect([scores, requests[0]]).toEqual([[0, 1], expect.stringContaining('fees, lost')]);
  });

  it('formula hides the formula, and compares numbers', async () => {
    const row = { context: 'Formula: double it. Question: "Twice 600?". Answer:', target: '1200.0' };
    const { scores, requests } = await runOn('formula', ['formula-*.jsonl', JSON.stringify(row)], (isTaught) =>
      reply(isTaught ? '1,200' : '12'),
    );
    expect([scores, requests.join().includes('double it')]).toEqual([[0, 1], false]);
  });

  it('finer moves the tags to the instructions, and compares by position', async () => {
    const row = { context: 'Tags: Cash,Debt\n1. First?\n2. Second?', target: 'Cash,Debt' };
    const { scores, requests } = await runOn('finer', ['finer-*.jsonl', JSON.stringify(row)], (isTaught) =>
      reply(isTaught ? 'cash, debt' : 'Cash,Cash'),
    );
    expect([scores, requests[0]]).toEqual([[0.5, 1], expect.stringMatching(/Tags: Cash,Debt\n---\n1\. First/)]);
  });
});

describe.skipIf(spawnSync('python3', ['--version']).status !== 0)('with python3', { timeout: 120_000 }, () => {
  it("mbpp shows the Reflector the tests' output, and never the solution", async () => {
    const row = { text: 'Double.', code: 'the_solution', test_list: ['assert f(2) == 4'], test_setup_code: '' };
    const { scores, requests } = await runOn('mbpp', ['*.jsonl', JSON.stringify(row)], (isTaught) =>
      isTaught ? 'Here:\n```python\ndef f(x): return 2 * x\n```' : 'def f(x): return y',
    );
    expect(scores).toEqual([0, 1]);
    expect([
      /assert f\(2\) == 4 failed: NameError/.test(requests.join()),
      /the_solution/.test(requests.join()),
    ]).toEqual([true, false]);
  });

  it.each([
    ['while True: pass', 'did not end within 3 seconds'],
    ['x = bytearray(2**30)', 'MemoryError'],
    ['import os; os._exit(0)', 'ended before its tests'],
    ['raise SystemExit(0)', 'SystemExit'],
  ])('fails %s', async (code, output) => {
    const seconds = code.startsWith('while') ? 3 : 60;
    expect(await runPython(code, ['assert True'], { seconds })).toEqual({
      passed: false,
      output: expect.stringContaining(output),
    });
  });
});
