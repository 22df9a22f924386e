import type { Call } from '@ace/core';
import { withoutBlock } from '@ace/core/adapter';
import { hasRoomForCacheMark, markedPieces } from '../claude.ts';
import { carrierOf, joinBlock } from '../placement.ts';
import { heldOf, isOpenAiResponses, responsesOptionsName } from './read-request.ts';
import type { ProviderData, SdkMessage, SdkPart, SdkRequest } from './types.ts';

type Placed<Each extends SdkMessage> = Pick<SdkRequest<Each>, 'prompt' | 'providerOptions'>;

const partsOf = ({ content }: SdkMessage): readonly SdkPart[] => (typeof content === 'string' ? [] : content);

/** An empty system message carries settings, and OpenAI's provider throws if it is given text. */
const isSystemText = ({ role, content }: SdkMessage): boolean => role === 'system' && content !== '';

/** There the block stays apart, for a cache mark of its own. The provider sends all system messages as one text. */
const isClaudesOwnApi = ({ provider, modelId }: SdkRequest['model']): boolean =>
  /anthropic|claude/i.test(`${provider} ${modelId}`) && !/\.(?:chat|responses)$|^openrouter/.test(provider);

/** The fields of an AI SDK style request that change with the block. It replaces one that ends the system text. */
export function placeBlock<Each extends SdkMessage>(
  request: SdkRequest<Each>,
  call: Pick<Call, 'block' | 'placement' | 'carrier' | 'isWorthCaching'>,
): Placed<Each> {
  const { block } = call;
  if (block === '') return { prompt: request.prompt };
  const hasSystemText = request.prompt.some(isSystemText);
  const carrier = request.prompt[carrierOf(call, { modelId: request.model.modelId, hasSystemText }) ?? -1];
  const prompt = request.prompt.flatMap((message) => {
    const content =
      message.role === 'system' && typeof message.content === 'string'
        ? withoutBlock(message.content)
        : message.content;
    return content === message.content ? message : content === '' ? [] : { ...message, content };
  }) as Each[];

  // Messages that the server holds come back in every later call. `instructions` do not, so blocks never pile up.
  const hasNoOtherPlace = !carrier && !prompt.some(isSystemText) && isOpenAiResponses(request.model);
  if (heldOf(request) || hasNoOtherPlace) return { prompt, providerOptions: inInstructions(request, block) };
  const [stripped, index] = [{ ...request, prompt }, carrier && prompt.indexOf(carrier)];
  return { prompt: isClaudesOwnApi(request.model) ? apart(stripped, call, index) : joined(stripped, block, index) };
}

/** Azure's provider for AI SDK 5 reads `openai` whether or not there is an `azure`, so both get the block. */
function inInstructions(request: SdkRequest, block: string): ProviderData {
  const placed = { ...request.providerOptions };
  for (const name of new Set(['openai', responsesOptionsName(request)])) {
    const own = withoutBlock(String(placed[name]?.instructions ?? ''));
    placed[name] = { ...placed[name], instructions: joinBlock(own, block) };
  }
  return placed;
}

/** Any later, and Google refuses the request. */
function endOfSystem(prompt: SdkMessage[]): number {
  const firstOther = prompt.findIndex(({ role }) => role !== 'system');
  return firstOther === -1 ? prompt.length : firstOther;
}

/** Providers send a message of one text part as a string, and a second part would make that a list. */
function joined<Each extends SdkMessage>(
  { prompt }: SdkRequest<Each>,
  block: string,
  carrier: number | undefined,
): Each[] {
  const index = carrier ?? prompt.slice(0, endOfSystem(prompt)).findLastIndex(isSystemText);
  const message = prompt[index];
  if (!message) return [{ role: 'system', content: block } as Each, ...prompt];
  if (typeof message.content === 'string')
    return prompt.with(index, { ...message, content: joinBlock(message.content, block) });
  const last = message.content.at(-1);
  const content =
    last?.type === 'text'
      ? message.content.with(-1, { ...last, text: joinBlock(last.text, block) })
      : [...message.content, { type: 'text', text: block }];
  return prompt.with(index, { ...message, content });
}

function apart<Each extends SdkMessage>(
  request: SdkRequest<Each>,
  { block: text, isWorthCaching }: Pick<Call, 'block' | 'isWorthCaching'>,
  carrier: number | undefined,
): Each[] {
  const { prompt } = request;
  if (carrier === undefined) {
    const index = endOfSystem(prompt);
    const pieces = markedPieces(text, true, isWorthCaching && cacheMark(request, index));
    return prompt.toSpliced(
      index,
      0,
      ...pieces.map(({ text, ...mark }) => ({ role: 'system', content: text, ...mark }) as Each),
    );
  }
  const message = keepMarkInPlace(prompt[carrier] as Each);
  return prompt.with(carrier, { ...message, content: [...partsOf(message), { type: 'text', text }] });
}

/** What marks a block that goes in before `prompt[index]`. */
function cacheMark(request: SdkRequest, index: number): Pick<SdkMessage, 'providerOptions'> | undefined {
  const { prompt, tools = {} } = request;
  const all = [request, ...Object.values(tools), ...prompt.flatMap(holdersIn)].flatMap(marksOn);
  const following = [request, ...prompt.slice(index).flatMap(holdersIn)].flatMap(marksOn);
  if (!hasRoomForCacheMark(all, following)) return undefined;
  // Bedrock's Converse API has a mark of its own, which Claude's older models refuse.
  if (request.model.provider === 'amazon-bedrock') {
    const isOld = /claude-(?:v2|instant|3-(?!7|5-haiku))/.test(request.model.modelId);
    return isOld ? undefined : { providerOptions: { bedrock: { cachePoint: { type: 'default' } } } };
  }
  return { providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } } };
}

/**
 * A mark on a message falls on its last part. Left there it would slide onto the block, which the next request does
 * not repeat, and the conversation would never be read from the cache.
 */
function keepMarkInPlace<Each extends SdkMessage>(message: Each): Each {
  const { cacheControl, cache_control, ...others } = message.providerOptions?.anthropic ?? {};
  const mark = cacheControl ?? cache_control;
  const parts = partsOf(message);
  const last = parts.at(-1);
  if (!mark || !last) return message;
  const anthropic = { ...(marksOn(last).length === 0 && { cacheControl: mark }), ...last.providerOptions?.anthropic };
  return {
    ...message,
    content: parts.with(-1, { ...last, providerOptions: { ...last.providerOptions, anthropic } }),
    providerOptions: { ...message.providerOptions, anthropic: others },
  };
}

function holdersIn(message: SdkMessage): unknown[] {
  const parts = partsOf(message);
  const outputs = parts.map((part) => Object(part).output);
  return [message, ...parts, ...outputs, ...outputs.flatMap((each) => (each?.type === 'content' ? each.value : []))];
}

function marksOn(holder: unknown): { ttl?: unknown }[] {
  return Object.values<Record<string, { ttl?: unknown }> | undefined>(Object(holder).providerOptions ?? {})
    .flatMap((options) => options?.cacheControl ?? options?.cache_control ?? options?.cachePoint ?? [])
    .slice(0, 1);
}
