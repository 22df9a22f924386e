import { type HttpProtocol, isThinkingRefusal } from '@ace/adapter-kit';
import { blocksOf, entriesOf, type MessagesBody, textsOf } from '@ace/adapter-kit/codecs/anthropic';
import { injectBlock } from './inject-block.ts';
import { assembler, replyOf } from './reply.ts';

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
