import { z } from 'zod';

export const errorStatuses = {
  'invalid-input': 400,
  unauthorized: 401,
  forbidden: 403,
  'not-found': 404,
  'stale-proposal': 409,
  'stale-revision': 409,
  'read-only': 409,
  'too-large': 413,
  'unsupported-media-type': 415,
  'limit-exceeded': 422,
  internal: 500,
  unavailable: 503,
  'still-indexing': 503,
} as const;

export type ErrorCode = keyof typeof errorStatuses;

export const errorBody = z.object({
  error: z.object({ code: z.enum(Object.keys(errorStatuses) as ErrorCode[]), message: z.string() }),
});
