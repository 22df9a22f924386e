import { inspect } from 'node:util';

/** A user's own agent may return any value, and a cell of a JSON file may be one too. */
export function textOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  try {
    return JSON.stringify(value);
  } catch {
    // A cycle or a bigint must not cost a run that has been paid for.
    return inspect(value);
  }
}
