import { type HttpProtocol, isThinkingRefusal } from '@ace/adapter-kit';
import type { TranscriptEntry } from '@ace/core';
import { blocksOf, callsOf, type MessagesBody, partOf, resultsOf, signaturesOf, textsOf } from './blocks.ts';
import { injectBlock } from './inject-block.ts';
import { assembler, replyOf } from './reply.ts';

function entriesOf({ role, content }: MessagesBody['messages'][number], index: number): TranscriptEntry[] {
  const blocks = blocksOf(content);
  if (role === 'system') return [{ role, parts: textsOf(blocks) }];
  if (role === 'assistant') {
    return [{ role, parts: textsOf(blocks), calls: callsOf(blocks), signatures: signaturesOf(blocks) }];
  }
  // Tool results travel in a user message, but only the rest of it is the user's.
  const results = resultsOf(blocks).map((result): TranscriptEntry => ({ role: 'tool', ...result }));
  const parts = blocks.filter(({ type }) => type !== 'tool_result').map(partOf);
  return parts.length === 0 ? results : [...results, { role: 'user', parts, index }];
}

function withoutThinking(body: MessagesBody): MessagesBody {
  const messages = body.messages.flatMap((message) => {
    const content = blocksOf(message.content).filter(({ type }) => !type.endsWith('thinking'));
    return message.role !== 'assistant' ? message : content.length > 0 ? { ...message, content } : [];
  });
  return { ...body, messages };
}

export const messagesProtocol: HttpProtocol<MessagesBody> = {
  transcriptOf({ system, messages, tools, thread, ...body }) {
    const previousReplyId = thread?.previous_message_id;
    return {
      entries: [{ role: 'system', parts: textsOf(blocksOf(system)) }, ...messages.flatMap(entriesOf)],
      tools: tools?.map((tool) => ({
        name: tool.name ?? tool.type ?? 'tool',
        description: tool.description,
        parameters: tool.input_schema,
      })),
      outputSchema: (body.output_config?.format ?? body.output_format)?.schema,
      held: thread ? { previousReplyId, keepsBlock: previousReplyId !== undefined } : undefined,
    };
  },
  inject: injectBlock,
  mend: (body, refusal) => (isThinkingRefusal(refusal) ? withoutThinking(body) : undefined),
  replyOf,
  assembler,
};
