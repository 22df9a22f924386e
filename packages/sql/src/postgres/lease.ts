import pTimeout from 'p-timeout';
import { DriverError } from './errors.ts';
import type { PostgresClient, PostgresPool } from './pool.ts';

type Result = Awaited<ReturnType<PostgresClient['query']>>;

/** A client on loan from the pool. No wait is endless, whatever the pool's settings, and each failure is a `DriverError`. */
export class Lease {
  readonly #client: PostgresClient;
  readonly #timeoutMs: number;
  #isBroken = false;

  static async take(pool: PostgresPool, timeoutMs: number): Promise<Lease> {
    const connecting = (async () => new Lease(await pool.connect(), timeoutMs))();
    try {
      return await pTimeout(connecting, { milliseconds: timeoutMs, message: `no connection within ${timeoutMs} ms` });
    } catch (error) {
      connecting.then((late) => late.release()).catch(() => undefined);
      throw new DriverError(error);
    }
  }

  private constructor(client: PostgresClient, timeoutMs: number) {
    this.#client = client;
    this.#timeoutMs = timeoutMs;
    // The pool does not listen to a client that it has lent, and an unheard `error` event ends the process.
    client.on('error', this.discard);
  }

  /** Has `release` close the connection rather than give it back. */
  readonly discard = (): void => {
    this.#isBroken = true;
  };

  /** Never give the query a `name`: a transaction pooler may send the next one to another server connection. */
  async query(query: { text: string; values?: readonly unknown[] | undefined; types?: object }): Promise<Result> {
    if (this.#isBroken) throw new DriverError(new Error('the connection was lost'));
    try {
      const message = `no answer within ${this.#timeoutMs} ms`;
      return await pTimeout(this.#client.query(query), { milliseconds: this.#timeoutMs, message });
    } catch (thrown) {
      const error = new DriverError(thrown);
      if (error.isDisconnect) this.discard();
      throw error;
    }
  }

  release(): void {
    this.#client.off('error', this.discard);
    this.#client.release(this.#isBroken);
  }
}
