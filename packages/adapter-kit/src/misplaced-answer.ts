import type { ModelReply } from '@ace/core';

/** LM Studio and others hold a model that thinks to the schema from its first token, so its answer is taken for thinking. */
export function orMisplacedAnswer(reply: ModelReply, thought: string | undefined, hasSchema: boolean): ModelReply {
  return hasSchema && reply.finishReason === 'stop' ? { ...reply, text: reply.text || thought || '' } : reply;
}
