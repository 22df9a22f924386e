import './offline.ts';
import { type Ace, type AceError, type AceOptions, createAce, type RunRecord, type Scope } from '@ace/core';
import { type ScriptedModel, scriptedModel } from '@ace/core/testing';
import { Agent, type AgentConfig } from '@mastra/core/agent';
import { noopLogger } from '@mastra/core/logger';
import { Mastra } from '@mastra/core/mastra';
import { InMemoryStore } from '@mastra/core/storage';
import { createTool } from '@mastra/core/tools';
import { expect, onTestFinished } from 'vitest';
import { z } from 'zod';
import { AceMemory } from '../src/index.ts';
import { type MockModel, mockModel, type Script } from './mock-model.ts';

export const rule = 'Refunds over $500 need a manager.';
export const lesson = 'Orders have four digits.';
export const instructions = 'You work for a shop.';
export const inThread = { memory: { resource: 'ada', thread: 'chat' } };

export interface Engine {
  ace: Ace;
  teacher: ScriptedModel;
  errors: AceError[];
  write(content: string, scope?: Scope): Promise<unknown>;
  runs(scope?: Scope): Promise<RunRecord[]>;
  onlyRun(scope?: Scope): Promise<RunRecord>;
}

/** Its playbook starts with `rule`. */
export async function engine(options: Partial<AceOptions> = {}): Promise<Engine> {
  const teacher = scriptedModel({
    reflector: { key_insight: lesson },
    curator: { operations: [{ type: 'add', content: lesson }] },
  });
  const ace = createAce({ name: 'shop', model: teacher, learning: 'external', deadlineMs: 30_000, ...options });
  const errors: AceError[] = [];
  ace.on('error', (error) => errors.push(error));
  onTestFinished(() => ace.close());
  const write: Engine['write'] = (content, scope) =>
    ace.playbook(scope).apply([{ type: 'add', section: 'General', content }]);
  await write(rule);

  const runs: Engine['runs'] = async (scope) => {
    await ace.flush();
    return ace.runs.list({ scope });
  };
  const onlyRun: Engine['onlyRun'] = async (scope) => {
    const all = await runs(scope);
    expect(all).toHaveLength(1);
    return all[0] as RunRecord;
  };
  return { ace, teacher, errors, write, runs, onlyRun };
}

const inputSchema = z.object({ order: z.number() });

const tools = {
  lookup: createTool({
    id: 'lookup',
    description: 'Finds an order.',
    inputSchema,
    async execute({ order }) {
      if (order === 0) throw new Error('There is no order 0.');
      return `Order ${order} has shipped.`;
    },
  }),
  refund: createTool({
    id: 'refund',
    description: 'Refunds an order.',
    inputSchema,
    requireApproval: true,
    execute: async () => 'Refunded.',
  }),
};

export const call = (tool: string, order: unknown = 1): { tool: string; input: unknown } => ({
  tool,
  input: { order },
});

export interface App {
  agent: Agent;
  mastra: Mastra;
  requests: MockModel['requests'];
}

/** An agent on a `Mastra` instance, with `AceMemory` unless `config` has the key `memory`. */
export function app(
  ace: Ace,
  script: Script = ['Done.'],
  config: { [Key in keyof AgentConfig]?: AgentConfig[Key] | undefined } = {},
  storage: InMemoryStore = new InMemoryStore(),
): App {
  const model = mockModel(script);
  const defaults = { id: 'support', name: 'Support', instructions, model, tools, memory: new AceMemory({ ace }) };
  const agent = new Agent({ ...defaults, ...(config as object) });
  const mastra = new Mastra({ agents: { agent }, storage, logger: false });
  agent.__setLogger(noopLogger);
  return { agent, mastra, requests: model.requests };
}

export const countBlocks = (value: unknown): number =>
  JSON.stringify(value).split('# Lessons from earlier feedback').length - 1;

export const blocksPerRequest = (requests: MockModel['requests']): number[] =>
  requests.map(({ prompt }) => countBlocks(prompt));
