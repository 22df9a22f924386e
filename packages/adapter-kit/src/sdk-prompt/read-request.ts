import type { Transcript } from '@ace/core';
import type { SdkMessage, SdkRequest } from './types.ts';

/** The signatures of Claude's signed or redacted thinking. The provider's name varies with the host. */
export function signaturesIn(content: SdkMessage['content']): string[] {
  if (typeof content === 'string') return [];
  return content
    .filter(({ type }) => type.startsWith('reasoning'))
    .flatMap((part) => Object.values(part.providerOptions ?? part.providerMetadata ?? {}))
    .flatMap((fields) => [fields?.signature || fields?.redactedData])
    .filter((signature): signature is string => typeof signature === 'string' && signature !== '');
}

type Settings = Omit<SdkRequest, 'prompt'>;

const asText = (value: unknown): string | undefined => (typeof value === 'string' && value) || undefined;

/** Other makers' providers end in `.responses` too, and read no `openai` options. */
export const isOpenAiResponses = ({ provider }: Settings['model']): boolean =>
  /^(?:openai|azure)\.responses$/.test(provider);

/** Azure reads `openai` only where there is no `azure`. */
export const responsesOptionsName = ({ model, providerOptions }: Settings): string =>
  model.provider.includes('azure') && providerOptions?.azure ? 'azure' : 'openai';

/** An app that serves several providers sends each the options of all, so they count only where they can be read. */
function responsesOptionsOf(request: Settings): Record<string, unknown> {
  const { provider, modelId } = request.model;
  const mayBeResponses =
    /\.responses$|^(?:openai|azure)$/.test(provider) || (provider === 'gateway' && modelId.startsWith('openai/'));
  return (mayBeResponses && request.providerOptions?.[responsesOptionsName(request)]) || {};
}

/** The system text that a request to OpenAI's Responses API has beside its messages. */
export const instructionsOf = (request: Settings): string | undefined =>
  asText(responsesOptionsOf(request).instructions);

/** Set where OpenAI's Responses API will hold the conversation, as it does by default. */
export function heldOf(request: Settings): Transcript['held'] {
  const { store, conversation, previousResponseId } = responsesOptionsOf(request);
  const isHeld = conversation || previousResponseId || (isOpenAiResponses(request.model) && store !== false);
  return isHeld ? { previousReplyId: asText(previousResponseId), conversationId: asText(conversation) } : undefined;
}

export function withoutReasoning<Request extends { prompt: SdkMessage[] }>(request: Request): Request {
  const prompt = request.prompt.flatMap((message) => {
    if (typeof message.content === 'string') return message;
    const content = message.content.filter(({ type }) => type !== 'reasoning');
    return content.length > 0 ? { ...message, content } : [];
  });
  return { ...request, prompt };
}
