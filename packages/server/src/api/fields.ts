import { z } from 'zod';
import { count, name } from './playbook-schemas.ts';

export const nothing = z.strictObject({});
export const done = z.object({});
export const number = z.coerce.number<number>();
export const revisionNumber = number.int().min(0);
export const flag = z.stringbool().default(false);
export const limit = (usual: number, most: number): z.ZodDefault<typeof number> =>
  number.int().min(1).max(most).default(usual);
export const offset = number.int().min(0).max(10_000).default(0);
export const next = count.optional().describe('The `offset` of the next page, if there is one.');
export const userId = name
  .optional()
  .describe("Whose own lessons to add, by default the key's. Another's need an admin key.");
