import { findRunId } from '@ace/adapter-kit';
import { whenLeft } from './left-runners.ts';
import { replyOf } from './reply.ts';

/**
 * The id of the run behind a message, live or stored, a stream or a tool runner. For `messages.stream` or a runner it
 * resolves when that has ended, or its loop is left.
 *
 * @example
 * await ace.feedback(await runIdOf(message), { score: 1 });
 */
export function runIdOf(source: object): Promise<string> {
  const left = Object(source)[whenLeft];
  return findRunId(left ? Promise.race([source, left]) : source, [replyOf], ['finalMessage']);
}
