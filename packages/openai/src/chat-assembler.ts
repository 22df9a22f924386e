import type { ReplyAssembler } from '@ace/adapter-kit';
import { type Message, type WireCall, wireCallsOf } from '@ace/adapter-kit/codecs/openai-chat';
import { textOf } from '@ace/adapter-kit/codecs/openai-content';
import type { Choice, Completion } from './chat-types.ts';

export function chatAssembler(): ReplyAssembler {
  const choices = new Map<number, Choice & { message: Message }>();
  const completion: Completion = {};
  let isDone = false;

  return {
    add(data) {
      if (typeof data === 'string') {
        isDone = data.startsWith('[DONE]');
        return isDone;
      }
      const chunk: Completion = Object(data);
      // Azure opens with a chunk whose id is empty, and usage comes in one without choices.
      completion.id = chunk.id || completion.id;
      completion.usage = chunk.usage ?? completion.usage;
      completion.error = chunk.error;
      for (const { index = 0, delta, finish_reason: reason } of chunk.choices ?? []) {
        const choice = choices.get(index) ?? { index, message: {} };
        choices.set(index, choice);
        choice.finish_reason = reason || choice.finish_reason;
        if (delta) addDelta(choice.message, delta);
      }
      return Boolean(chunk.error);
    },

    result(): Completion {
      const ordered = [...choices].sort(([a], [b]) => a - b).map(([, choice]) => choice);
      return { ...completion, choices: ordered, isUnfinished: !isDone && !ordered[0]?.finish_reason };
    },
  };
}

function addDelta(message: Message, delta: Message): void {
  message.content = textOf(message.content) + textOf(delta.content);
  if (delta.refusal) message.refusal = (message.refusal ?? '') + delta.refusal;
  for (const key of ['thinking_blocks', 'reasoning_details'] as const) {
    const signed = (delta[key] ?? []).filter(({ signature, data }) => signature || data);
    if (signed.length > 0) message[key] = [...(message[key] ?? []), ...signed];
  }
  for (const piece of wireCallsOf(delta)) {
    message.tool_calls ??= [];
    addCallPiece(message.tool_calls, piece);
  }
}

function addCallPiece(calls: WireCall[], piece: WireCall): void {
  let call = calls.findLast(({ index }) => index === piece.index);
  // Some servers give every call the same index, or none. A new id then starts a new call.
  if (!call || (piece.id && call.id && piece.id !== call.id)) {
    call = { index: piece.index };
    calls.push(call);
  }
  call.id ||= piece.id ?? '';
  if (piece.custom) {
    const { name = '', input = '' } = call.custom ?? {};
    call.custom = { name: piece.custom.name || name, input: input + (piece.custom.input ?? '') };
  } else if (piece.function) {
    const { name = '', arguments: soFar = '' } = call.function ?? {};
    call.function = { name: piece.function.name || name, arguments: soFar + (piece.function.arguments ?? '') };
  }
}
