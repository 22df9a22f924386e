import { AceError } from '@ace/core';

/** The calls on one database: each failure becomes an `AceError`, and closing waits for those that have started. */
export class Calls {
  readonly #subject: string;
  readonly #explain: (error: unknown) => AceError;
  readonly #running = new Set<Promise<unknown>>();
  #closing: Promise<void> | undefined;

  constructor(subject: string, explain: (error: unknown) => AceError) {
    this.#subject = subject;
    this.#explain = explain;
  }

  async run<Result>(start: () => Promise<Result>): Promise<Result> {
    if (this.#closing) throw new AceError('closed', `${this.#subject} is closed.`);
    const call = this.explained(start);
    this.#running.add(call);
    return call.finally(() => this.#running.delete(call));
  }

  async explained<Result>(start: () => Promise<Result>): Promise<Result> {
    try {
      return await start();
    } catch (error) {
      if (AceError.is(error)) throw error;
      if (!(error instanceof SyntaxError)) throw this.#explain(error);
      // Its message quotes the record, which may be a user's text.
      throw new AceError('store-failed', `${this.#subject} holds a record that is not JSON.`);
    }
  }

  close(release: () => Promise<void>): Promise<void> {
    this.#closing ??= Promise.allSettled(this.#running).then(release);
    return this.#closing;
  }
}
