import pRetry from 'p-retry';
import type { Clock, Db, PgBoss } from 'pg-boss';
import { missingPeer } from '../store/missing-peer.ts';
import { Lease } from './lease.ts';
import { openPool, type PostgresPool, type Settings } from './pool.ts';

/** pg-boss's own timers would keep the process alive. */
const backgroundClock: Clock = {
  now: () => Date.now(),
  setTimeout: (callback, milliseconds) => setTimeout(callback, milliseconds).unref(),
  setInterval: (callback, milliseconds) => setInterval(callback, milliseconds).unref(),
  clearTimeout: (timer) => clearTimeout(timer as NodeJS.Timeout),
  clearInterval: (timer) => clearInterval(timer as NodeJS.Timeout),
};

const hour = 3600;

/** pg-boss with its background work off or rare, so that an idle instance leaves the database alone. */
export async function startBoss(
  connection: string | PostgresPool,
  settings: Settings,
): Promise<{ boss: PgBoss; stop(): Promise<void> }> {
  const { PgBoss } = await import('pg-boss').catch(missingPeer('pg-boss'));
  const { pool, release } = await openPool(connection, settings, 1);
  const boss = new PgBoss({
    db: databaseOn(pool, settings.timeoutMs),
    schema: settings.schema,
    clock: backgroundClock,
    supervise: false,
    schedule: false,
    registerInstance: false,
    reindex: false,
    monitorVacuum: false,
    openTelemetry: { enabled: false },
    monitorIntervalSeconds: 10,
    queueCacheIntervalSeconds: hour,
    bamIntervalSeconds: hour,
  });
  // What fails in its background also fails the next call, which is reported.
  boss.on('error', () => {});
  const stop = (): Promise<void> => boss.stop({ graceful: false }).finally(release);
  try {
    // Of instances that install it at once, the losers can meet a unique violation that pg-boss does not expect.
    await pRetry(() => boss.start(), {
      retries: 2,
      minTimeout: 10,
      shouldRetry: ({ error }) => Object(error).code === '23505',
    });
    return { boss, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function databaseOn(pool: PostgresPool, timeoutMs: number): Db {
  return {
    async executeSql(text, values) {
      const lease = await Lease.take(pool, timeoutMs);
      try {
        return await lease.query({ text, values });
      } catch (error) {
        // pg-boss sends whole transactions as one text, and a failed one stays open.
        lease.discard();
        throw error;
      } finally {
        lease.release();
      }
    },
  };
}
