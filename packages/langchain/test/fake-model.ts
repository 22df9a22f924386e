import type { CallbackManagerForLLMRun } from '@langchain/core/callbacks/manager';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, AIMessageChunk, type AIMessageFields, type BaseMessage } from '@langchain/core/messages';
import { ChatGenerationChunk, type ChatResult } from '@langchain/core/outputs';

type Reply = string | Error | AIMessageFields;
export type Script = Reply[] | ((messages: BaseMessage[]) => Reply | Promise<Reply>);

export const callOf = (name: string, args: object = {}): AIMessageFields => ({
  content: '',
  tool_calls: [{ type: 'tool_call', id: 'call-1', name, args }],
});

/** A list is used in order, and its last reply repeats. Text is streamed word by word. */
export class FakeModel extends BaseChatModel {
  readonly requests: BaseMessage[][] = [];
  readonly #script: Script;

  constructor(script: Script) {
    super({});
    this.#script = script;
  }

  _llmType(): string {
    return 'fake';
  }

  override bindTools(): this {
    return this;
  }

  async _generate(messages: BaseMessage[]): Promise<ChatResult> {
    const message = new AIMessage(await this.#next(messages));
    return { generations: [{ text: message.text, message }] };
  }

  override async *_streamResponseChunks(
    messages: BaseMessage[],
    _options: unknown,
    run?: CallbackManagerForLLMRun,
  ): AsyncGenerator<ChatGenerationChunk> {
    const { content, tool_calls: calls = [] } = await this.#next(messages);
    const tool_call_chunks = calls.map(({ id, name, args }, index) => ({
      id,
      name,
      index,
      args: JSON.stringify(args),
    }));
    for (const text of String(content).split(/(?= )/)) {
      const chunk = new ChatGenerationChunk({ text, message: new AIMessageChunk({ content: text, tool_call_chunks }) });
      yield chunk;
      await run?.handleLLMNewToken(text, undefined, undefined, undefined, undefined, { chunk });
    }
  }

  async #next(messages: BaseMessage[]): Promise<AIMessageFields> {
    const turn = this.requests.push(messages) - 1;
    const script = this.#script;
    const reply = typeof script === 'function' ? await script(messages) : script[Math.min(turn, script.length - 1)];
    if (reply instanceof Error) throw reply;
    return typeof reply === 'object' ? structuredClone(reply) : { content: reply ?? '' };
  }
}
