import * as anthropic7 from '@ai-sdk/anthropic';
import * as google7 from '@ai-sdk/google';
import * as openai7 from '@ai-sdk/openai';
import * as ai7 from 'ai';
import * as ai5 from 'ai-v5';
import * as ai6 from 'ai-v6';
import * as anthropic5 from 'anthropic-provider-v5';
import * as anthropic6 from 'anthropic-provider-v6';
import * as google5 from 'google-provider-v5';
import * as google6 from 'google-provider-v6';
import * as openai5 from 'openai-provider-v5';
import * as openai6 from 'openai-provider-v6';

/** Each major under the types of the newest, so that a test is written once. `app-types.ts` uses their own. */
export interface Major {
  version: 5 | 6 | 7;
  ai: typeof ai7;
  Agent: typeof ai7.ToolLoopAgent;
  providers: typeof anthropic7 & typeof google7 & typeof openai7;
}

export const majors = [
  { version: 5, ai: ai5, Agent: ai5.Experimental_Agent, providers: { ...anthropic5, ...google5, ...openai5 } },
  { version: 6, ai: ai6, Agent: ai6.ToolLoopAgent, providers: { ...anthropic6, ...google6, ...openai6 } },
  { version: 7, ai: ai7, Agent: ai7.ToolLoopAgent, providers: { ...anthropic7, ...google7, ...openai7 } },
] as unknown as Major[];

const modes = ['generate', 'stream'] as const;
export type Mode = (typeof modes)[number];
export const majorsAndModes: (Major & { mode: Mode })[] = majors.flatMap((major) =>
  modes.map((mode) => ({ ...major, mode })),
);

export type CallOptions = Parameters<typeof ai7.streamText>[0];
export type SdkModel = ReturnType<typeof ai7.wrapLanguageModel>;
export type CallResult = ReturnType<typeof ai7.streamText> | Awaited<ReturnType<typeof ai7.generateText>>;

/** Makes the call and waits for its end. */
export async function complete({ ai, mode }: Major & { mode: Mode }, options: CallOptions): Promise<CallResult> {
  if (mode === 'generate') return ai.generateText(options as Parameters<typeof ai7.generateText>[0]);
  const result = ai.streamText(options);
  await result.consumeStream();
  return result;
}

export async function responseMessages(result: CallResult): Promise<ai7.ModelMessage[]> {
  return (await result.responseMessages) ?? (await result.response).messages;
}

/** The message that a chat UI ends up with, after a trip through JSON. */
export async function uiMessage(
  { ai }: Major,
  result: Pick<ReturnType<typeof ai7.streamText>, 'toUIMessageStream'>,
): Promise<ai7.UIMessage> {
  let last: ai7.UIMessage | undefined;
  for await (const message of ai.readUIMessageStream({ stream: result.toUIMessageStream() })) last = message;
  return JSON.parse(JSON.stringify(last));
}
