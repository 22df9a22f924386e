import type { Ace, RunIdentity } from '@ace/core';
import { keyMeantBy } from '@ace/core/adapter';
import type { MastraMemory } from '@mastra/core/memory';
import type { InputProcessor, OutputProcessor } from '@mastra/core/processors';
import { Memory } from '@mastra/memory';
import { type AceProcessor, aceProcessor, following } from './ace-processor.ts';
import type { AceCallContext } from './identity.ts';
import { override } from './override.ts';

type InputArguments = Parameters<MastraMemory['getInputProcessors']>;
type OutputArguments = Parameters<MastraMemory['getOutputProcessors']>;

export type AceMemoryConfig = NonNullable<ConstructorParameters<typeof Memory>[0]> &
  RunIdentity<AceCallContext> & { ace: Ace };

/**
 * Mastra's `Memory`, with all its options, plus the playbook.
 *
 * @example
 * new Agent({ id, name, model, instructions, memory: new AceMemory({ ace, storage }) });
 */
export class AceMemory extends Memory {
  readonly #processor: AceProcessor;

  constructor({ ace, ...given }: AceMemoryConfig) {
    const { scope, userId, conversationId, ...config } = given;
    super(config);
    // Mastra's own keys differ by version. One that looks like ours goes with ours, and is refused there.
    const ours = Object.entries(given).filter(([key]) => keyMeantBy(key, ['scope', 'userId', 'conversationId']));
    this.#processor = aceProcessor(ace, Object.fromEntries(ours));
  }

  override async getInputProcessors(...args: InputArguments): Promise<InputProcessor[]> {
    return placeLast(this.#processor, await super.getInputProcessors(...args), args[0]);
  }

  override async getOutputProcessors(...args: OutputArguments): Promise<OutputProcessor[]> {
    return placeFirst(this.#processor, await super.getOutputProcessors(...args), args[0]);
  }
}

/**
 * Adds the playbook to a memory that is already built. The original stays as it was, and shares its threads.
 *
 * @example
 * new Agent({ id, name, model, instructions, memory: withAce(memory, ace) });
 */
export function withAce<Wrapped extends MastraMemory>(
  memory: Wrapped,
  ace: Ace,
  identity: RunIdentity<AceCallContext> = {},
): Wrapped {
  const processor = aceProcessor(ace, identity);
  return override<MastraMemory>(memory, {
    getInputProcessors: async (...args) => placeLast(processor, await memory.getInputProcessors(...args), args[0]),
    getOutputProcessors: async (...args) => placeFirst(processor, await memory.getOutputProcessors(...args), args[0]),
  }) as Wrapped;
}

/** One that the agent lists itself wins, and then the outermost wrapper's. */
function placeLast<Other extends { id: string }>(
  processor: AceProcessor,
  others: Other[],
  configured: { id: string }[] = [],
): (Other | AceProcessor)[] {
  const isOurs = ({ id }: { id: string }): boolean => id === processor.id;
  return [...others.filter((other) => !isOurs(other)), ...(configured.some(isOurs) ? [] : [processor])];
}

/** The run id must be on the messages before memory's own processors save them. */
const placeFirst: typeof placeLast = (processor, others, configured) =>
  placeLast(following(configured, processor), others.toReversed(), configured).reverse();
