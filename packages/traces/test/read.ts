import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { RecordedRun } from '@ace/core';
import { onTestFinished } from 'vitest';
import { readTraces, type TraceOptions, type Traces } from '../src/index.ts';

export const jsonl = (...rows: unknown[]): string => rows.map((row) => JSON.stringify(row)).join('\n');

export function fileOf(content: string | Uint8Array, name = 'a.jsonl'): string {
  const folder = mkdtempSync(join(tmpdir(), 'ace-traces-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export async function runsOf(traces: Traces | Promise<Traces>): Promise<RecordedRun[]> {
  const runs: RecordedRun[] = [];
  for await (const run of await traces) runs.push(run);
  return runs;
}

export const read = (rows: unknown[], options?: TraceOptions): Promise<Traces> =>
  readTraces(fileOf(jsonl(...rows)), options);

export const problemsOf = async (rows: unknown[], options?: TraceOptions): Promise<string> =>
  (await read(rows, options)).problems.join('\n');

export const user = (content: unknown): object => ({ role: 'user', content });
export const assistant = (content: unknown): object => ({ role: 'assistant', content });
export const messages = [user('Refund order A17.'), assistant('Done.')];

/** The exchange that every shape tells. */
export const refund = {
  instructions: 'You handle refunds.',
  input: 'Refund order A17.',
  history: [],
  steps: [
    { type: 'model', toolCalls: [{ name: 'refund', input: { order: 'A17' } }] },
    { type: 'tool', name: 'refund', input: { order: 'A17' } },
    { type: 'model', text: 'I could not refund it.' },
  ],
  output: 'I could not refund it.',
};

export const errorsOf = (run: RecordedRun | undefined): string[] =>
  (run?.steps ?? []).flatMap((step) => (step.type === 'tool' && step.error) || []);
