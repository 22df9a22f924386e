import type { RecordedRun } from '@ace/core';
import { sha256Of } from '@ace/core/adapter';

interface Use {
  name: string;
  input?: unknown;
  error?: string | undefined;
}

/**
 * A log of requests has a row for each call, and each row repeats the conversation so far. An error is a failure in the
 * first row that has it, and a plain result in the others. It keeps one number for each error.
 */
export class RepeatedErrors {
  readonly #seen = new Set<number>();

  without(run: RecordedRun): RecordedRun {
    const { conversationId, userId, scope, history, steps, input } = run;
    if (conversationId === undefined) return run;
    const asked: unknown[] = [];
    let errors = 0;
    const once = <Given extends Use>(use: Given): Given => {
      if (use.error === undefined) return use;
      const hash = sha256Of([conversationId, userId, scope, asked, errors++, use.name, use.input, use.error]);
      const { size } = this.#seen;
      const isNew = this.#seen.add(Number.parseInt(hash.slice(0, 13), 16)).size > size;
      return isNew ? use : { ...use, output: use.error, error: undefined };
    };
    const earlier = history?.map((message) => {
      if (message.role === 'user') asked.push(message.text);
      return message.toolCalls ? { ...message, toolCalls: message.toolCalls.map(once) } : message;
    });
    asked.push(input);
    return { ...run, history: earlier, steps: steps?.map((step) => (step.type === 'tool' ? once(step) : step)) };
  }
}
