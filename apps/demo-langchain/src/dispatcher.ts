import { type Ace, createAce } from '@ace/core';
import { withAce } from '@ace/langchain';
import { sqliteStore } from '@ace/sql/sqlite';
import { ChatAnthropic } from '@langchain/anthropic';
import { ChatOpenAI } from '@langchain/openai';
import type { Models } from 'demo-kit';
import { createAgent, createMiddleware, type ToolRuntime, tool } from 'langchain';
import { z } from 'zod';
import type { TicketDatabase } from './database.ts';

export interface Dispatcher {
  ace: Ace;
  /** Works on a ticket. What the tool refuses is learned from. */
  dispatch(ticket: number, text: string): Promise<void>;
  /** Gives a ticket one try, with the playbook as it stands, and records nothing. */
  examine(ticket: number, text: string): Promise<void>;
  close(): Promise<void>;
}

const contextSchema = z.object({ ticket: z.number(), tries: z.number() });

const giveUp = createMiddleware({
  name: 'GiveUp',
  contextSchema,
  beforeModel: {
    canJumpTo: ['end'],
    hook: ({ messages }, { context }) =>
      messages.filter(({ type }) => type === 'tool').length >= context.tries ? { jumpTo: 'end' } : undefined,
  },
});

function chatModel({ provider, id, baseURL, apiKey }: Models['endpoint']): ChatAnthropic | ChatOpenAI {
  const settings = { model: id, ...(apiKey && { apiKey }) };
  return provider === 'anthropic'
    ? new ChatAnthropic(settings)
    : new ChatOpenAI({ ...settings, configuration: { baseURL } });
}

/** An ordinary LangChain agent. Its prompt does not say which team owns what, and nobody gives it feedback. */
export function openDispatcher(
  database: TicketDatabase,
  models: Pick<Models, 'endpoint' | 'learner' | 'isLocal'> & Partial<Pick<Models, 'embedder'>>,
  file: string,
): Dispatcher {
  const assign = tool(
    ({ team }, { context }: ToolRuntime<unknown, typeof contextSchema>) => {
      database.assign(context.ticket, team);
      return `Assigned to team ${team}.`;
    },
    {
      name: 'assign',
      description: 'Assigns the ticket to a team.',
      schema: z.object({ team: z.enum(database.teams) }),
      returnDirect: true,
    },
  );
  const plainAgent = createAgent({
    model: chatModel(models.endpoint),
    systemPrompt: 'You dispatch tickets. Assign each ticket to the team that owns it. Never ask back.',
    tools: [assign],
    contextSchema,
    middleware: [giveUp],
  });

  const store = sqliteStore(file);
  // A tiny model does best with worked examples as a teacher, and with one lesson, placed last, as a pupil.
  const forTinyModel = { prompts: 'compact', select: { maxBullets: 1 }, placement: 'user' } as const;
  const settings = { name: 'dispatch', store, embedder: models.embedder, ...(models.isLocal && forTinyModel) };

  // ACE, 1 of 2: the playbook, and the model that writes it.
  const ace = createAce({ ...settings, model: models.learner });
  // ACE, 2 of 2: the wrapper. There is no third step, as a tool's error is its own feedback.
  const agent = withAce(plainAgent, ace);

  // Scored tickets must teach nothing, so they go through a read-only view of the same playbook.
  const reader = createAce({ ...settings, learning: 'off', refreshMs: 0 });
  const examinee = withAce(plainAgent, reader);

  return {
    ace,

    async dispatch(ticket, text) {
      await agent.invoke({ messages: [{ role: 'user', content: text }] }, { context: { ticket, tries: 3 } });
    },

    async examine(ticket, text) {
      await examinee.invoke({ messages: [{ role: 'user', content: text }] }, { context: { ticket, tries: 1 } });
    },

    async close() {
      await Promise.all([ace.close(), reader.close()]);
      await store.close();
    },
  };
}
