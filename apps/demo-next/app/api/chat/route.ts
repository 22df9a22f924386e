import { convertToModelMessages, stepCountIs, streamText, tool, type UIMessage } from 'ai';
import { z } from 'zod';
import { modelFor } from '../../../lib/ace.ts';
import { currentUser } from '../../../lib/auth.ts';
import { limitsFor } from '../../../lib/model.ts';

const findOrder = tool({
  description: 'Finds an order by its number.',
  inputSchema: z.object({ number: z.int() }),
  execute: ({ number }) => ({ number, status: number % 2 === 0 ? 'shipped' : 'being packed' }),
});

export async function POST(request: Request): Promise<Response> {
  const user = await currentUser();
  if (!user) return new Response('Sign in first.', { status: 401 });
  const { messages }: { messages: UIMessage[] } = await request.json();
  const latest = messages.at(-1)?.parts.find((part) => part.type === 'text');

  return streamText({
    model: modelFor(user.id),
    instructions: 'You are the support assistant of a bike shop. Answer the customer in one short sentence.',
    messages: await convertToModelMessages(messages),
    tools: { findOrder },
    stopWhen: stepCountIs(4),
    ...limitsFor(latest?.text ?? ''),
  }).toUIMessageStreamResponse();
}
