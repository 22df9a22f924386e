import * as kit from '@ace/adapter-kit';
import type { Usage } from '@ace/core';

/** From the counts alone: Mastra may have flattened them, and then Anthropic's cached tokens would count twice. */
export const usageOf = (usage: kit.Finish['usage']): Usage => kit.usageOf({ usage });
