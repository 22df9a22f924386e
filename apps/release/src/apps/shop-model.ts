import type { ModelRequest } from '@ace/core';
import { serveModel } from 'demo-kit';

export const question = 'How long do I have to return a bike?';
export const lesson = 'A bike can be returned within 45 days.';
export const wrongAnswer = 'You have 30 days.';
export const rightAnswer = 'You have 45 days.';

export interface ShopModel extends AsyncDisposable {
  baseURL: string;
  requests: ModelRequest[];
}

function replyTo({ system, schema }: ModelRequest): string {
  const fields = Object(schema?.properties);
  if (fields.key_insight) return JSON.stringify({ key_insight: lesson, bullet_tags: [] });
  if (fields.operations) return JSON.stringify({ operations: [{ type: 'add', content: lesson, lessons: [1] }] });
  if (schema?.anyOf) return JSON.stringify({ name: 'findOrder', arguments: { number: 1042 } });
  const answer = system.includes(lesson) ? rightAnswer : wrongAnswer;
  return schema ? JSON.stringify({ answer }) : answer;
}

/** A scripted model on loopback, for an app and for its learning. It answers rightly only when it is sent the lesson. */
export async function shopModel(): Promise<ShopModel> {
  const requests: ModelRequest[] = [];
  const { baseURL, close } = await serveModel({
    async generate(request) {
      requests.push(request);
      const text = replyTo(request);
      request.onText?.(text);
      return { text, finishReason: 'stop', usage: { inputTokens: 100, outputTokens: 10 } };
    },
  });
  return { baseURL, requests, [Symbol.asyncDispose]: close };
}
