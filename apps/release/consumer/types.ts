// Never run. Each expected error shows that a type has not turned into `any`.
import { aceMiddleware } from '@ace/ai-sdk';
import { defineConfig } from '@ace/cli';
import { createAce } from '@ace/core';
import { createProgress } from '@ace/progress';
import { type ApiOutput, createHandler } from '@ace/server';
import { postgresStore } from '@ace/sql/postgres';
import { readTraces } from '@ace/traces';

const store = postgresStore('postgres://app@localhost/app');
const ace = createAce({ name: 'support', store, learning: 'external' });

export const briefing: Promise<string> = createProgress({ name: ace.name, store }).briefing();
export const handler: (request: Request) => Promise<Response> = createHandler({
  ace,
  anonymous: { role: 'read', scope: [] },
});

// @ts-expect-error
createAce({ name: 'support', learning: 'sometimes' });
// @ts-expect-error
aceMiddleware(store);
// @ts-expect-error
readTraces('traces.jsonl', { ignore: true });
// @ts-expect-error
defineConfig({ nmae: 'support' });
// @ts-expect-error
export const revision: ApiOutput<'getPlaybook'>['revision'] = 'one';
