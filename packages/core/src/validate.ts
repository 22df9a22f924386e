import type { z } from 'zod';
import { AceError } from './errors.ts';

/** Names each field at fault, never its value, which may be a user's text. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}

export function validate<Value>(schema: z.ZodType<Value>, value: unknown, subject: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const tooLong = result.error.issues.some((issue) => issue.code === 'too_big' && issue.origin !== 'number');
  throw new AceError(
    tooLong ? 'limit-exceeded' : 'invalid-input',
    `${subject} is not valid. ${describeIssues(result.error)}.`,
  );
}
