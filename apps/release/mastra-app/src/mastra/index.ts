import { createAce } from '@ace/core';
import { AceMemory, aceExporter, mastraModel } from '@ace/mastra';
import { libsqlStore } from '@ace/sql/libsql';
import { Agent } from '@mastra/core/agent';
import { Mastra } from '@mastra/core/mastra';
import { registerApiRoute } from '@mastra/core/server';
import { LibSQLStore } from '@mastra/libsql';
import { MastraStorageExporter, Observability } from '@mastra/observability';

const url = process.env.DATABASE_URL as string;
const model = { providerId: 'loopback', modelId: 'shop', url: process.env.MODEL_URL as string, apiKey: 'none' };

const ace = createAce({ name: 'support', model: mastraModel(model), store: libsqlStore({ url }) });
const support = new Agent({
  id: 'support',
  name: 'Support',
  instructions: 'Help.',
  model,
  memory: new AceMemory({ ace }),
});
const exporters = [new MastraStorageExporter(), aceExporter(ace)];

export const mastra: Mastra = new Mastra({
  agents: { support },
  storage: new LibSQLStore({ id: 'shop', url }),
  observability: new Observability({ configs: { default: { serviceName: 'shop', exporters } } }),
  bundler: { externals: ['@libsql/client'], transpilePackages: ['@ace/core', '@ace/mastra', '@ace/sql'] },
  server: {
    host: '127.0.0.1',
    apiRoutes: [
      registerApiRoute('/feedback', {
        method: 'POST',
        async handler(context) {
          await mastra.observability.addFeedback?.(await context.req.json());
          return context.json({});
        },
      }),
    ],
  },
});
