import { type Ace, type AceError, createAce, type RunIdentity, type RunRecord, type Scope } from '@ace/core';
import { type ScriptedModel, scriptedModel } from '@ace/core/testing';
import type { ToolSet } from 'ai';
import { expect, onTestFinished } from 'vitest';
import { z } from 'zod';
import { type AceCallContext, aceMiddleware } from '../src/index.ts';
import type { CallParams } from '../src/protocol.ts';
import type { Major, SdkModel } from './majors.ts';
import { mockModel, type Script } from './mock-model.ts';

export const rule = 'Greet the customer by name.';
export const lesson = 'Refunds over $500 need a manager.';

type AceOptions = Partial<Parameters<typeof createAce>[0]>;

export interface Harness {
  ace: Ace;
  teacher: ScriptedModel;
  errors: AceError[];
  /** The scope's runs, oldest first, once everything is stored. */
  runs(scope?: Scope): Promise<RunRecord[]>;
  onlyRun(scope?: Scope): Promise<RunRecord>;
}

export function harness(options: AceOptions = {}): Harness {
  const teacher = scriptedModel({
    reflector: { key_insight: lesson, bullet_tags: [] },
    curator: { operations: [{ type: 'add', section: 'policies', content: lesson }] },
  });
  const ace = createAce({ name: 'support', model: teacher, deadlineMs: 30_000, ...options });
  const errors: AceError[] = [];
  ace.on('error', (error) => errors.push(error));

  async function runs(scope?: Scope): Promise<RunRecord[]> {
    await ace.flush();
    return (await ace.runs.list({ scope })).reverse();
  }

  async function onlyRun(scope?: Scope): Promise<RunRecord> {
    const all = await runs(scope);
    expect(all).toHaveLength(1);
    return all[0] as RunRecord;
  }

  return { ace, teacher, errors, runs, onlyRun };
}

export async function addRule(ace: Ace, content: string = rule, scope?: Scope): Promise<void> {
  const { rejected } = await ace.playbook(scope).apply([{ type: 'add', section: 'policies', content }]);
  expect(rejected).toEqual([]);
}

export interface App extends Harness {
  model: SdkModel;
  requests: CallParams[];
}

/** A mock model behind the middleware, on an `Ace` whose playbook holds `rule` unless `empty`. */
export async function app(
  major: Major,
  script: Script,
  { identity, empty, ...options }: AceOptions & { identity?: RunIdentity<AceCallContext>; empty?: boolean } = {},
): Promise<App> {
  const built = harness(options);
  onTestFinished(() => built.ace.close());
  if (!empty) await addRule(built.ace);
  const inner = mockModel(major, script);
  const model = major.ai.wrapLanguageModel({ model: inner, middleware: aceMiddleware(built.ace, identity) });
  return { ...built, model, requests: inner.requests };
}

export function lookupTool(
  execute: (input: { order?: number | undefined }, options: { messages: unknown[] }) => unknown = () => 'shipped',
): ToolSet {
  return { lookup: { inputSchema: z.object({ order: z.number().optional() }), execute } };
}

export function lookup(order = 1): { calls: { name: string; input: unknown }[] } {
  return { calls: [{ name: 'lookup', input: { order } }] };
}

export function occurrences(value: unknown, text: string): number {
  return JSON.stringify(value).split(text).length - 1;
}

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null && !(value instanceof AbortSignal)) {
    for (const child of Object.values(Object.freeze(value))) deepFreeze(child);
  }
  return value;
}

export function ignore(): void {}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}
