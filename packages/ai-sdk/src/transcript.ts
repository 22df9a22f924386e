import { heldOf, instructionsOf } from '@ace/adapter-kit';
import { entriesOf } from '@ace/adapter-kit/codecs/ai-sdk';
import type { Transcript } from '@ace/core';
import type { CallParams, ModelName } from './protocol.ts';
import { stampIn } from './stamps.ts';

export function transcriptOf(params: CallParams, model: ModelName): Transcript {
  const { prompt, tools, responseFormat, providerOptions } = params;
  const instructions = instructionsOf({ model, providerOptions });
  const entries = prompt.flatMap((message, index) =>
    entriesOf(message, index, typeof message.content === 'string' ? undefined : stampIn(message.content)),
  );
  return {
    entries: instructions ? [{ role: 'system', parts: [instructions] }, ...entries] : entries,
    tools: tools?.map(({ name, description, inputSchema }) => ({ name, description, parameters: inputSchema })),
    outputSchema: responseFormat?.schema,
    held: heldOf({ model, providerOptions }),
  };
}
