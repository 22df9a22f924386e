import type { LlamaContextSequence, LlamaModel } from 'node-llama-cpp';

const defaultContextSize = 16_384;
const maxSequences = 6;

/**
 * Gives each role a sequence in a context of its own, so that its prompt prefix stays cached and an unused role
 * costs no memory. When there is no room for another, the least recently used one changes hands.
 */
export function roleSequences(
  model: LlamaModel,
  options: { contextSize: number | undefined; threads: number },
): (role: string) => Promise<LlamaContextSequence> {
  const sequences = new Map<string, LlamaContextSequence>();

  async function create(contextSize: number | undefined): Promise<LlamaContextSequence> {
    const context = await model.createContext({
      contextSize: contextSize ? Math.min(contextSize, model.trainContextSize) : { max: defaultContextSize },
      threads: options.threads,
    });
    return context.getSequence();
  }

  async function acquire(): Promise<LlamaContextSequence> {
    const [oldest] = sequences;
    if (!oldest) return create(options.contextSize);
    const [role, sequence] = oldest;
    const created = sequences.size < maxSequences && (await create(sequence.contextSize).catch(() => undefined));
    if (created) return created;
    sequences.delete(role);
    return sequence;
  }

  return async (role) => {
    const sequence = sequences.get(role) ?? (await acquire());
    sequences.delete(role);
    sequences.set(role, sequence);
    return sequence;
  };
}
