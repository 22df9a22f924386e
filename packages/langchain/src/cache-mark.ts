import { hasRoomForCacheMark } from '@ace/core/adapter';
import type { BaseMessage } from '@langchain/core/messages';
import type { ModelRequest } from 'langchain';
import { partsOf } from './messages.ts';

/** The fields that mark the block for Anthropic's cache, if they cost the app nothing. */
export function cacheMark(request: ModelRequest, following: BaseMessage[]): object {
  const model = Object(request.model);
  if (model.getName?.() !== 'ChatAnthropic' && model._defaultConfig?.modelProvider !== 'anthropic') return {};
  // A mark on the request as a whole falls on its last block.
  const settings = [request.modelSettings, model.config, model.kwargs, model.invocationKwargs, model._defaultConfig];
  const tools = request.tools.flatMap((tool) => [tool, Object(tool).extras]);
  const parts = [request.systemMessage, ...request.messages].flatMap(partsOf);
  const all = [...settings, ...tools, ...parts].flatMap(marksOn);
  const later = [...settings, ...following.flatMap(partsOf)].flatMap(marksOn);
  return hasRoomForCacheMark(all, later) ? { cache_control: { type: 'ephemeral' } } : {};
}

function marksOn(holder: unknown): { ttl?: unknown }[] {
  const { cache_control: mark, content } = Object(holder);
  return [...(mark ? [mark] : []), ...(Array.isArray(content) ? content.flatMap(marksOn) : [])];
}
