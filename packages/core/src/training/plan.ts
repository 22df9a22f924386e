import { z } from 'zod';
import { AceError } from '../errors.ts';
import { validate } from '../validate.ts';
import { count, rowsSchema, taskSchema } from './scoring.ts';

const trainSchema = taskSchema
  .extend({
    validation: rowsSchema.optional(),
    test: rowsSchema.optional(),
    mode: z.enum(['offline', 'online']).default('offline'),
    epochs: count.default(1),
    rounds: z.int().min(0).default(0),
    requireFix: z.boolean().default(false),
    validateEvery: count.default(Number.MAX_SAFE_INTEGER),
  })
  .refine(
    ({ mode, epochs }) => mode === 'offline' || epochs === 1,
    'Online mode makes one pass, so it takes no epochs',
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
