import type { Ace } from '@ace/core';
import { z } from 'zod';
import type { AgentSetup, Tool } from '../driver.ts';

// What the drivers of the bare clients share. Each has a tool loop of its own, as such apps do.

export const maxSteps = 5;

export function wrapped<Client>(
  client: Client,
  { ace, wrapTwice }: AgentSetup,
  withAce: (client: Client, ace: Ace) => Client,
): Client {
  if (!ace) return client;
  return wrapTwice ? withAce(withAce(client, ace), ace) : withAce(client, ace);
}

export const parametersOf = ({ schema }: Tool): { type: 'object' } => ({ ...z.toJSONSchema(schema), type: 'object' });

export const load = <Message>({ storage }: AgentSetup, conversationId: string): Message[] =>
  JSON.parse(String(storage.get(conversationId) ?? '[]'));

export async function runTool(
  { tools }: AgentSetup,
  name: string,
  input: unknown,
): Promise<{ output: string; isError: boolean }> {
  try {
    const tool = tools.find((each) => each.name === name);
    if (!tool) throw new Error(`There is no tool named ${name}.`);
    return { output: await tool.execute(tool.schema.parse(input)), isError: false };
  } catch (error) {
    return { output: String(error), isError: true };
  }
}
