import type { z } from 'zod';
import type { errorBody } from './error-schema.ts';
import { accessRoutes } from './routes/access.ts';
import { agentRoutes } from './routes/agent.ts';
import { decisionsRoutes } from './routes/decisions.ts';
import { evidenceRoutes } from './routes/evidence.ts';
import { failuresRoutes } from './routes/failures.ts';
import { forgetRoutes } from './routes/forget.ts';
import { playbookRoutes } from './routes/playbook.ts';
import { runRoutes } from './routes/run.ts';
import { runListsRoutes } from './routes/run-lists.ts';
import { statsRoutes } from './routes/stats.ts';

export const routes = {
  ...accessRoutes,
  ...playbookRoutes,
  ...agentRoutes,
  ...decisionsRoutes,
  ...evidenceRoutes,
  ...runListsRoutes,
  ...runRoutes,
  ...failuresRoutes,
  ...statsRoutes,
  ...forgetRoutes,
};

export type RouteName = keyof typeof routes;

/** What a route takes as its query or body, by its `operationId`. */
export type ApiInput<Name extends RouteName> = z.input<(typeof routes)[Name]['input']>;
/** What a route answers with status 200. Each GET has an `ETag`, and answers `If-None-Match` with 304. */
export type ApiOutput<Name extends RouteName> = z.output<(typeof routes)[Name]['output']>;
/** The body of every other answer. */
export type ApiError = z.output<typeof errorBody>;
