import type { Call, Reply, Transcript } from '@ace/core';

/** Puts a stream's events together. */
export interface ReplyAssembler {
  /** Says whether the event was the last. The data is parsed JSON, or text where it was none. */
  add(data: unknown): boolean;
  /** All so far, in the form of a result that was not streamed. */
  result(): unknown;
}

/** Translates one HTTP API. Its methods may throw: that is reported, and the app's call goes on. */
export interface HttpProtocol<Body> {
  transcriptOf(body: Body): Transcript;
  /** A copy with the block, which is not empty. */
  inject(body: Body, call: Pick<Call, 'block' | 'placement' | 'carrier' | 'isWorthCaching'>): Body;
  /** Another body to send, if this refusal of the first may be the block's fault. */
  mend?(body: Body, refusal: string): Body | undefined;
  /** `undefined` for a value that is no result of this API. */
  replyOf(result: unknown): Reply | undefined;
  assembler(): ReplyAssembler;
}
