import * as z from 'zod/mini';
import { AceError } from '../errors.ts';
import { validate } from '../validate.ts';
import { count, rowsSchema, taskSchema } from './scoring.ts';

const trainSchema = z
  .extend(taskSchema, {
    validation: z.optional(rowsSchema),
    test: z.optional(rowsSchema),
    mode: z._default(z.enum(['offline', 'online']), 'offline'),
    epochs: z._default(count, 1),
    rounds: z._default(z.int().check(z.minimum(0)), 0),
    requireFix: z._default(z.boolean(), false),
    validateEvery: z._default(count, Number.MAX_SAFE_INTEGER),
  })
  .check(
    z.refine(
      ({ mode, epochs }) => mode === 'offline' || epochs === 1,
      'Online mode makes one pass, so it takes no epochs',
    ),
  );

export type Plan = Pick<z.output<typeof trainSchema>, 'mode' | 'epochs' | 'rounds' | 'requireFix' | 'validateEvery'>;

export function parsePlan(options: unknown): Plan {
  const { validation = [], test = [], maxModelCalls, ...plan } = validate(trainSchema, options, 'The call of train');
  const scoringCalls = 2 * (validation.length + test.length);
  if (maxModelCalls !== undefined && maxModelCalls <= scoringCalls) {
    const message = `maxModelCalls leaves nothing to train with: validation and test alone take ${scoringCalls} calls.`;
    throw new AceError('invalid-input', message);
  }
  return plan;
}
