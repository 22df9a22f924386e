import { AceError } from '@ace/core';
import { isRecord } from './is-record.ts';
import { readStamp } from './stamp.ts';

/**
 * The id of the run behind a result, a stream, a stored message, a UI message or a list of messages. For a stream it
 * resolves when the stream has ended.
 *
 * @example
 * await ace.feedback(await runIdOf(result), { score: 1 });
 */
export async function runIdOf(source: object): Promise<string> {
  let runId: string | undefined;
  try {
    runId = await find(await source);
  } catch (cause) {
    throw new AceError('not-found', 'The call failed, so its result has no run id.', { cause });
  }
  if (runId !== undefined) return runId;
  throw new AceError(
    'not-found',
    'This result or message has no run id. It needs a reply from an agent with AceMemory or aceProcessor, in a call that is not read-only, and a message must keep its metadata.',
  );
}

async function find(source: unknown): Promise<string | undefined> {
  if (!isRecord(source)) return undefined;
  if (typeof source.getFullOutput === 'function') return find(await source.getFullOutput());
  // A durable agent wraps its stream.
  if (isRecord(source.output) && 'getFullOutput' in source.output) return find(source.output);
  const { messages, rememberedMessages } = source;
  if (!Array.isArray(messages)) return readStamp(source);
  // A result lists the conversation's history too, whose ids are those of earlier runs.
  const turn = messages.slice(messages.findLastIndex((message) => message?.role === 'user') + 1);
  return readStamp(turn.filter((message) => ![rememberedMessages].flat().includes(message)));
}
