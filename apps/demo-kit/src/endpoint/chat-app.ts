import { randomUUID } from 'node:crypto';
import { AceError } from '@ace/core';
import type { LocalModel } from '@ace/local';
import { type Context, Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import { type ChatReply, toChatError, toChatReply } from './chat-reply.ts';
import { type ChatRequest, chatRequestSchema } from './chat-request.ts';
import { toModelRequest } from './to-model-request.ts';
import { toolsToCall } from './tools.ts';

export type ServedModel = Pick<LocalModel, 'generate'>;
type Generate = (onText?: (text: string) => void) => Promise<ChatReply>;

export function chatApp(model: ServedModel): Hono {
  const app = new Hono();

  app.post('/v1/chat/completions', async (context) => {
    const parsed = chatRequestSchema.safeParse(await context.req.json().catch(() => undefined));
    if (!parsed.success) throw new AceError('invalid-input', z.prettifyError(parsed.error));
    const request = parsed.data;
    const tools = toolsToCall(request);
    const isToolCall = tools.length > 0;
    const generate: Generate = async (onText) => {
      const live = { signal: context.req.raw.signal, onText: isToolCall ? undefined : onText };
      const reply = await model.generate({ ...toModelRequest(request, tools), ...live }).catch((reason: unknown) => {
        // A dropped connection aborts with a string, and Hono handles only errors.
        throw reason instanceof Error ? reason : new Error(String(reason));
      });
      return toChatReply(reply, isToolCall);
    };
    if (request.stream) return streamReply(context, request, generate);

    const { message, finishReason, usage } = await generate();
    const choices = [{ index: 0, message, finish_reason: finishReason }];
    return context.json({ ...envelope(request), object: 'chat.completion', choices, usage });
  });

  app.notFound((context) => {
    return context.json(
      toChatError(new AceError('invalid-input', 'Only POST /v1/chat/completions is served.')).body,
      404,
    );
  });
  app.onError((error, context) => {
    const { status, body } = toChatError(error);
    return context.json(body, status);
  });
  return app;
}

function envelope({ model }: ChatRequest): object {
  return { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model };
}

async function streamReply(context: Context, request: ChatRequest, generate: Generate): Promise<Response> {
  const pieces = new TransformStream<string, string>();
  const writer = pieces.writable.getWriter();
  const firstPiece = Promise.withResolvers<void>();
  const reply = generate((text) => {
    void writer.write(text);
    firstPiece.resolve();
  }).finally(() => void writer.close());
  // The status waits for the first piece, so that a refused prompt is still a 400.
  await Promise.race([firstPiece.promise, reply]);

  const shared = { ...envelope(request), object: 'chat.completion.chunk' };
  return streamSSE(context, async (stream) => {
    const send = (event: object): Promise<void> => stream.writeSSE({ data: JSON.stringify(event) });
    const sendDelta = (delta: object, finishReason: string | null = null): Promise<void> =>
      send({ ...shared, choices: [{ index: 0, delta, finish_reason: finishReason }] });

    let hasStreamed = false;
    for await (const content of pieces.readable) {
      await sendDelta(hasStreamed ? { content } : { role: 'assistant', content });
      hasStreamed = true;
    }
    try {
      const { message, finishReason, usage } = await reply;
      if (!hasStreamed) await sendDelta(message);
      await sendDelta({}, finishReason);
      if (request.stream_options?.include_usage) await send({ ...shared, choices: [], usage });
    } catch (error) {
      await send(toChatError(error).body);
    }
    await stream.writeSSE({ data: '[DONE]' });
  });
}
