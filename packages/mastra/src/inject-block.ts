import { orWithoutThinking, placeBlock, type SdkRequest, withoutReasoning } from '@ace/adapter-kit';
import type { Call } from '@ace/core';
import { piecesOfBlock } from '@ace/core/adapter';
import type { ProcessLLMRequestArgs } from '@mastra/core/processors';
import { override } from './override.ts';

export type Prompt = ProcessLLMRequestArgs['prompt'];
export type Request = SdkRequest<Prompt[number]>;
type Model = ProcessLLMRequestArgs['model'];

/** The block always goes in the prompt at first, as that is all that this hook may change, and all that a sub-agent gets. */
export function withBlock(request: Request, call: Call): Prompt {
  const unheld = { prompt: request.prompt, model: { provider: '', modelId: request.model.modelId } };
  const placed = placeBlock(request, call);
  return (placed.providerOptions ? placeBlock(unheld, call) : placed).prompt;
}

/** Takes out a block that is known, and so nothing that only looks like one. */
export function textWithout(text: string, block: string): string {
  if (block === '') return text;
  return piecesOfBlock(block).includes(text) ? '' : text.replace(`\n\n${block}`, '').replace(block, '');
}

export function promptWithout(prompt: Prompt, { block, placement }: Call): Prompt {
  if (block === '') return prompt;
  return prompt.flatMap((message): Prompt => {
    if (message.role === 'system')
      return [block, ...piecesOfBlock(block)].includes(message.content)
        ? []
        : [{ ...message, content: textWithout(message.content, block) }];
    if (message.role !== 'user' || placement !== 'user') return [message];
    const content = message.content
      .filter((part) => part.type !== 'text' || part.text !== block)
      .map((part) => (part.type === 'text' ? { ...part, text: textWithout(part.text, block) } : part));
    return [{ ...message, content }];
  });
}

/**
 * A view of the model that moves the block into `instructions` where OpenAI holds the conversation. No hook can do it:
 * provider options are settled before there is a block, and by processors that run after this one. Nor can
 * one send a request again whose thinking Claude has refused.
 */
export function viewOfModel(model: Model, latest: () => { call: Call; request: Request } | undefined): Model {
  function move<Options extends Pick<Request, 'prompt' | 'providerOptions'>>(options: Options): Options {
    const { call, request } = latest() ?? {};
    if (!call?.block || !request) return options;
    const sent = { model: request.model, providerOptions: options.providerOptions };
    const placed = placeBlock({ ...sent, prompt: promptWithout(options.prompt, call) }, call);
    return placed.providerOptions ? { ...options, ...placed } : options;
  }
  const via =
    (method: 'doGenerate' | 'doStream') =>
    (options: never): unknown =>
      orWithoutThinking(move(options), withoutReasoning, (sent): unknown => model[method](sent));
  const methods = { doGenerate: via('doGenerate'), doStream: via('doStream') };
  return override<Pick<Model, 'doGenerate' | 'doStream'>>(model, methods as never) as Model;
}
