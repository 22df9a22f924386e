/** An app whose versions were the newest on `oldDate`. */
export interface OldSet {
  /** The lower bounds of our peer ranges. */
  peers: string[];
  /** What the suite needs beside them. */
  others: string[];
  ours: string[];
  suite: string;
  /** The tests of what these versions cannot do, or do not tell an adapter. docs/install.md lists what users lose. */
  gaps?: string[];
}

export const oldDate = '2026-06-30';

const adapter = (id: string, peers: string[], ...others: string[]): OldSet => ({
  peers,
  others: [...others, 'zod@4'],
  ours: [id],
  suite: `apps/adapter-suite/src/${id}.test.ts`,
});

const refusals = 'a refusal cuts its run off';

export const oldSets: Record<string, OldSet> = {
  'ai-6': {
    ...adapter('ai-sdk', ['ai@6.0.216'], '@ai-sdk/openai@3', '@ai-sdk/anthropic@3'),
    gaps: [`openai.*${refusals}`],
  },
  'ai-7': {
    ...adapter('ai-sdk', ['ai@7.0.7'], '@ai-sdk/openai@4', '@ai-sdk/anthropic@4'),
    // Its `streamText` throws on a tool's binary result, with ACE or without.
    gaps: [`openai.*${refusals}`, 'stream.*binary data from a tool.*(Buffer|Uint8Array)'],
  },
  openai: adapter('openai', ['openai@6.45.0']),
  anthropic: adapter('anthropic', ['@anthropic-ai/sdk@0.106.0']),
  langchain: {
    ...adapter(
      'langchain',
      ['langchain@1.5.2', '@langchain/core@1.2.1', '@langchain/langgraph@1.4.7'],
      '@langchain/openai',
      '@langchain/anthropic',
    ),
    gaps: [
      `(openai-chat, generate|anthropic, stream).*${refusals}`,
      'output schema is learned from: a wrong type',
      'openai.*output schema is learned from: prose',
    ],
  },
  mastra: {
    ...adapter('mastra', ['@mastra/core@1.47.0', '@mastra/memory@1.21.2'], '@ai-sdk/openai@3', '@ai-sdk/anthropic@3'),
    // It replays fewer thinking blocks than the suite counts on, and passes on no person's reason for declining.
    gaps: [
      `openai.*${refusals}`,
      'every earlier tool call',
      'a call that a person declines',
      'replayed thinking keeps',
      'thinking that was signed',
    ],
  },
  postgres: { peers: ['pg@8.22.0', 'pg-boss@12.23.0'], others: [], ours: [], suite: 'apps/release/suites/postgres.ts' },
};
