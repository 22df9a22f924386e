import type Anthropic from '@anthropic-ai/sdk';

/** The hidden member of a tool runner that resolves to its last reply if its loop is left, for any copy of this package. */
export const whenLeft: unique symbol = Symbol.for('ace.anthropic.whenLeft');

/** After a `break`, the SDK's runner never settles and shows no reply's id, so only its loop can tell. */
export function watchRunners({ beta }: Partial<Pick<Anthropic, 'beta'>>): void {
  const messages = beta?.messages;
  if (!messages?.toolRunner) return;
  const create = messages.toolRunner.bind(messages);
  function toolRunner(...args: Parameters<typeof create>): object {
    const runner = create(...args);
    const iterate = runner[Symbol.asyncIterator].bind(runner);
    const left = new Promise((resolve) => {
      runner[Symbol.asyncIterator] = async function* () {
        for await (const reply of { [Symbol.asyncIterator]: iterate }) {
          let isLeft = true;
          try {
            yield reply;
            isLeft = false;
          } finally {
            // The SDK aborts a stream that is left, but its response has the id.
            if (isLeft) resolve(Object(reply).response ?? reply);
          }
        }
      };
    });
    return Object.defineProperty(runner, whenLeft, { value: left });
  }
  Object.assign(messages, { toolRunner });
}
