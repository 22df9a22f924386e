import type { Attempt } from './attempt.ts';
import type { ReplyPart } from './protocol.ts';
import { chunkStamper } from './stamps.ts';

/** Passes each chunk on as it is asked for. A `TransformStream` would not see the source break. */
export function tapStream(source: ReadableStream<ReplyPart>, attempt: Attempt): ReadableStream<ReplyPart> {
  const reader = source.getReader();
  const stamp = chunkStamper(attempt.stamp);
  let isCancelled = false;

  return new ReadableStream<ReplyPart>(
    {
      async pull(controller) {
        const { done, value: chunk } = await reader.read().catch((error: unknown) => {
          attempt.stop('failed');
          throw error;
        });
        if (isCancelled) return;
        if (done) {
          attempt.stop('failed');
          controller.close();
          return;
        }
        attempt.see(chunk);
        if (chunk.type === 'finish') attempt.finish(chunk);
        controller.enqueue(attempt.guard(() => stamp(chunk)) ?? chunk);
      },
      cancel(reason) {
        isCancelled = true;
        attempt.stop('aborted');
        return reader.cancel(reason);
      },
    },
    { highWaterMark: 0 },
  );
}
