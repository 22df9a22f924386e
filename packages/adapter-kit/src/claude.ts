import { piecesOfBlock } from '@ace/core/adapter';

const maxCacheMarks = 4;

/**
 * Whether a five-minute cache mark on the block costs the app nothing, given all the request's marks and those that
 * follow the block. Anthropic takes four, and refuses a five-minute mark ahead of a one-hour one.
 */
export function hasRoomForCacheMark(all: readonly unknown[], following: readonly { ttl?: unknown }[]): boolean {
  return all.length < maxCacheMarks && following.every(({ ttl }) => ttl !== '1h');
}

/**
 * The block as text parts for Claude. The mark ends the shared lessons, so that all users read one cached prefix,
 * and the user's own follow it. It is split with or without a mark, since replayed thinking needs the same parts.
 */
export function markedPieces<Mark extends object>(
  block: string,
  isSplit: boolean,
  mark: Mark | false | undefined,
): ({ text: string } & Partial<Mark>)[] {
  const pieces = isSplit ? piecesOfBlock(block) : [block];
  return pieces.map((text, index) => ({ text, ...(index === 0 && mark) }) as { text: string } & Partial<Mark>);
}

/** Claude's 400 for replayed thinking whose prefix has changed, as it has when a conversation's block is lost. */
export const isThinkingRefusal = (text: unknown): boolean => /bound to a different conversation/.test(String(text));

/** Sends the request once more if its thinking is refused. That 400 is not billed, and the app's call must not fail. */
export async function orWithoutThinking<Request, Result>(
  request: Request,
  withoutThinking: (request: Request) => Request,
  send: (request: Request) => PromiseLike<Result> | Result,
): Promise<Result> {
  try {
    return await send(request);
  } catch (error) {
    if (!isThinkingRefusal(error)) throw error;
    return send(withoutThinking(request));
  }
}
