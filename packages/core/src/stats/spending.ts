import { estimateTokenCount } from 'tokenx';
import { AceError } from '../errors.ts';
import type { Events } from '../events.ts';
import type { ModelReply, ModelRequest } from '../model.ts';
import type { Scope } from '../playbook/types.ts';
import { promptTokensOf } from '../roles/output-room.ts';
import type { Account } from '../roles/roles.ts';
import { withLearning } from '../runs/record.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Settings } from '../settings.ts';
import { lostRace, untilWritten } from '../store/access.ts';
import type { Documents } from '../store/documents.ts';
import type { Counts } from '../store/kinds.ts';
import type { Runs } from '../store/runs.ts';
import { dateOf, dayMs } from '../timers.ts';
import { countInDay, readCounts } from './counters.ts';
import type { DayStats } from './types.ts';

interface Parts {
  documents: Documents;
  runs: Runs;
  events: Events;
  settings: Pick<Settings, 'dailyTokenBudget'>;
}

/** During a deployment, a process that still has the lower budget goes on putting runs off. */
const releaseEveryMs = 300_000;
/** Among the root's counts for the day. It spares every other day a search for waiting runs. */
const spentMark = 'budget.spent';

const midnightAfter = (time: number): number => (Math.floor(time / dayMs) + 1) * dayMs;

export class DailyBudgetSpent extends AceError {
  readonly budget: number;
  readonly resetsAt: number;

  constructor(budget: number, now: number) {
    const message = `Learning has used today's dailyTokenBudget of ${budget} tokens. Runs wait until midnight UTC, or until it is raised.`;
    super('budget-spent', message);
    this.budget = budget;
    this.resetsAt = midnightAfter(now);
  }
}

export function usageIn(day: Counts = {}): DayStats['usage'] {
  const of = (role: string): DayStats['usage']['judge'] => ({
    calls: day[`${role}.calls`] ?? 0,
    inputTokens: day[`${role}.input`] ?? 0,
    cachedTokens: day[`${role}.cached`] ?? 0,
    outputTokens: day[`${role}.output`] ?? 0,
  });
  return { reflector: of('reflector'), curator: of('curator'), judge: of('judge'), trial: of('trial') };
}

export const tokensIn = (day: Counts | undefined): number =>
  Object.values(usageIn(day)).reduce((sum, { inputTokens, outputTokens }) => sum + inputTokens + outputTokens, 0);

async function countsToday(documents: Documents): Promise<Counts | undefined> {
  const today = dateOf(Date.now());
  return (await readCounts(documents, [], 'day', today)).get(today);
}

/** In all scopes together, which share the budget. */
export const tokensToday = async (documents: Documents): Promise<number> => tokensIn(await countsToday(documents));

/** Some servers report 0 or NaN where they mean that they did not count. */
const orEstimate = (reported: number | undefined, estimate: () => number): number =>
  reported && reported > 0 && Number.isFinite(reported) ? reported : estimate();

function costOf(request: ModelRequest, reply: ModelReply | undefined): Counts {
  const { role } = request;
  return {
    [`${role}.calls`]: 1,
    [`${role}.input`]: reply ? orEstimate(reply.usage?.inputTokens, () => promptTokensOf(request)) : 0,
    [`${role}.cached`]: reply?.usage?.cachedTokens || 0,
    [`${role}.output`]: reply ? orEstimate(reply.usage?.outputTokens, () => estimateTokenCount(reply.text)) : 0,
  };
}

/** Counts learning's model calls in the store, and holds them to the daily budget. */
export class Spending {
  readonly #parts: Parts;
  #spent: DailyBudgetSpent | undefined;
  #released: { budget: number; at: number } | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  accountOf(scope: Scope): Account {
    return { admit: () => this.admit(), charge: (request, reply) => this.#count(scope, () => costOf(request, reply)) };
  }

  /** For work that would be paid for again if it were stopped halfway. */
  creditOf(scope: Scope): Account {
    return { ...this.accountOf(scope), admit: async () => undefined };
  }

  /** Its refusal has been emitted, once for the day and the budget. */
  async admit(): Promise<void> {
    const budget = this.#parts.settings.dailyTokenBudget;
    if (budget === undefined) return;
    const now = Date.now();
    const isSpent = (): boolean => this.#spent?.budget === budget && now < this.#spent.resetsAt;
    if (isSpent()) throw this.#spent;
    if ((await tokensToday(this.#parts.documents)) < budget) return;
    if (!isSpent()) {
      this.#spent = new DailyBudgetSpent(budget, now);
      this.#parts.events.report(this.#spent);
      await this.#count([], () => ({ [spentMark]: 1 }));
    }
    throw this.#spent;
  }

  /** Puts the runs that wait for midnight back in line, if the budget has since been raised or removed. */
  async releaseWaiting(): Promise<void> {
    const { documents, runs, settings } = this.#parts;
    const [budget, now] = [settings.dailyTokenBudget ?? Number.POSITIVE_INFINITY, Date.now()];
    if (this.#released?.budget === budget && now < this.#released.at + releaseEveryMs) return;
    const today = await countsToday(documents);
    if (today?.[spentMark] && tokensIn(today) < budget) {
      // A run that has been claimed, or has had news, has another time.
      const waits = ({ learning }: RunRecord): boolean => learning.readyAt === midnightAfter(now);
      const release = (run: RunRecord): RunRecord => {
        const { queuedAt = 0 } = run.learning;
        return waits(run) ? withLearning(run, { readyAt: queuedAt, dueAt: queuedAt }) : run;
      };
      for await (const run of runs.each({ status: 'pending' })) {
        if (run.learning.isOverBudget && waits(run)) await runs.update(run.scope, run.id, release);
      }
    }
    this.#released = { budget, at: now };
  }

  /** A reply that has been paid for is not given up because it could not be counted. */
  async #count(scope: Scope, countsOf: () => Counts): Promise<void> {
    const { documents, events } = this.#parts;
    try {
      const counts = countsOf();
      await untilWritten(async () => {
        const counted = await countInDay(documents, scope, dateOf(Date.now()), counts);
        return (await documents.write(counted)) || lostRace;
      });
    } catch (error) {
      events.report(error);
    }
  }
}
