import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RecordedRun } from '@ace/core';
import { describe, expect, test } from 'vitest';
import { readTraces } from '../src/index.ts';
import { runsOf } from './read.ts';

const data = process.env.ACE_DATA_DIR ?? '';
const jsonAt = (path: string) => JSON.parse(readFileSync(join(data, path), 'utf8'));
const toolsOf = ({ steps = [] }: RecordedRun): string[] =>
  steps.flatMap((step) => (step.type === 'tool' ? step.name : []));

describe.skipIf(!data)('public traces (needs ACE_DATA_DIR)', () => {
  test("reads tau-bench's 200 conversations whole, and never their `info`", async () => {
    const path = 'tau-airline/gpt-4o-airline.json';
    const rows: { reward: number; info: { task: { instruction: string } }; traj: { role: string }[] }[] = jsonAt(path);
    const count = (role: string): number =>
      rows.flatMap(({ traj }) => traj).filter((each) => each.role === role).length;
    const traces = await readTraces(join(data, path), {
      scores: { reward: [0, 1] },
      ignore: ['task_id', 'trial', 'info'],
    });
    expect(traces.summary).toMatchObject({
      conversations: 200,
      turns: count('user'),
      toolCalls: count('tool'),
      toolErrors: 73,
    });
    const runs = await runsOf(traces);
    expect(new Set(runs.map(({ id }) => id)).size).toBe(200);
    for (const [index, { reward, info }] of rows.entries()) {
      expect(runs[index]?.feedback).toMatchObject([{ score: reward }]);
      expect(JSON.stringify(runs[index])).not.toContain(JSON.stringify(info.task.instruction).slice(1, -1));
    }
    expect(JSON.stringify(runs)).not.toMatch(/gt_data_hash|kwargs/);
  });

  test.each([
    ['langgraph-js-2025-10-30', '0856a1825ccee968'],
    ['vercel-aisdk-2025-11-17', '91a17a2274bfd23f'],
  ])('reads %s as Langfuse reads its last model call', async (name, id) => {
    type Message = { role: string; content: string; tool_calls?: { name: string; arguments: string }[] };
    const { input, output } = jsonAt(`traces/langfuse/${name}.chatml.json`)[id];
    const theirs: Message[] = [...input.data, ...output.data];
    const scores = { toxicity: [1, 0], hallucination: [1, 0] };
    const runs = await runsOf(readTraces(join(data, `traces/langfuse/${name}.trace.json`), { scores }));
    expect(runs).toMatchObject([{ history: [], input: theirs[0]?.content, output: theirs.at(-1)?.content }]);
    expect(runs[0]?.steps?.filter(({ type }) => type === 'tool')).toMatchObject(
      theirs
        .flatMap(({ tool_calls = [] }) => tool_calls)
        .map((call) => ({ name: call.name, input: JSON.parse(call.arguments), output: expect.anything() })),
    );
  });

  test.each([
    ['langsmith/trace_genres_revenue.jsonl', ['execute_sql_query', 'get_database_schema', 'execute_sql_query'], 4],
    ['langsmith/trace_top_customers.jsonl', ['get_database_schema', 'execute_sql_query', 'execute_sql_query'], 3],
    ['otlp/tempo_export_with_batches.json', ['helm_list_releases'], 2],
  ])('reads the tool and model calls of %s', async (path, tools, replies) => {
    const runs = await runsOf(readTraces(join(data, 'traces', path)));
    expect(runs.map(toolsOf)).toEqual([tools]);
    expect(runs[0]?.steps).toHaveLength(tools.length + replies);
  });
});
