/** An app whose versions were the newest on `oldDate`. */
export interface OldSet {
  /** The lower bounds of our peer ranges. */
  peers: string[];
  /** What the suite needs beside them. */
  others: string[];
  ours: string[];
  suite: string;
}

export const oldDate = '2026-06-30';

const adapter = (id: string, peers: string[], ...others: string[]): OldSet => ({
  peers,
  others: [...others, 'zod@4'],
  ours: [id],
  suite: `apps/adapter-suite/src/${id}.test.ts`,
});

export const oldSets: Record<string, OldSet> = {
  'ai-6': adapter('ai-sdk', ['ai@6.0.216'], '@ai-sdk/openai@3', '@ai-sdk/anthropic@3'),
  'ai-7': adapter('ai-sdk', ['ai@7.0.7'], '@ai-sdk/openai@4', '@ai-sdk/anthropic@4'),
  openai: adapter('openai', ['openai@6.45.0']),
  anthropic: adapter('anthropic', ['@anthropic-ai/sdk@0.106.0']),
  langchain: adapter(
    'langchain',
    ['langchain@1.5.2', '@langchain/core@1.2.1', '@langchain/langgraph@1.4.7'],
    ...['@langchain/openai', '@langchain/anthropic'],
  ),
  mastra: adapter(
    'mastra',
    ['@mastra/core@1.47.0', '@mastra/memory@1.21.2'],
    '@ai-sdk/openai@3',
    '@ai-sdk/anthropic@3',
  ),
  postgres: { peers: ['pg@8.22.0', 'pg-boss@12.23.0'], others: [], ours: [], suite: 'apps/release/suites/postgres.ts' },
};
