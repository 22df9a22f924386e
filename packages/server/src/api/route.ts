import type { z } from 'zod';

export const roles = ['read', 'write', 'admin'] as const;
export type Role = (typeof roles)[number];

/** Every route also takes `?scope=`, as `acme/billing` or as a JSON array. It defaults to the key's scope. */
export interface Route {
  method: 'GET' | 'POST';
  path: string;
  /** The weakest key that may call it. */
  role: Role;
  summary: string;
  /** The query of a GET, or the JSON body of a POST. */
  input: z.ZodObject;
  output: z.ZodType;
  /** It answers as it works, with one `output` on each line, and stops when the client goes. */
  isStreamed?: boolean;
}

export const linesType = 'application/x-ndjson';
