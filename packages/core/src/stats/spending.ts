import { estimateTokenCount } from 'tokenx';
import { AceError } from '../errors.ts';
import type { Events } from '../events.ts';
import type { ModelReply, ModelRequest } from '../model.ts';
import type { Scope } from '../playbook/types.ts';
import { promptTokensOf } from '../roles/output-room.ts';
import type { Account } from '../roles/roles.ts';
import type { Settings } from '../settings.ts';
import { lostRace, untilWritten } from '../store/access.ts';
import type { Documents } from '../store/documents.ts';
import type { Counts } from '../store/kinds.ts';
import { dateOf, dayMs } from '../timers.ts';
import { countInDay, readCounts } from './counters.ts';
import type { DayStats } from './types.ts';

interface Parts {
  documents: Documents;
  events: Events;
  settings: Pick<Settings, 'dailyTokenBudget'>;
}

export class DailyBudgetSpent extends AceError {
  readonly resetsAt: number;

  constructor(budget: number, now: number) {
    const message = `Learning has used today's dailyTokenBudget of ${budget} tokens. Runs wait until midnight UTC.`;
    super('budget-spent', message);
    this.resetsAt = (Math.floor(now / dayMs) + 1) * dayMs;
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

/** In all scopes together, which share the budget. */
export async function tokensToday(documents: Documents): Promise<number> {
  const today = dateOf(Date.now());
  return tokensIn((await readCounts(documents, [], 'day', today)).get(today));
}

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

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  accountOf(scope: Scope): Account {
    return { admit: () => this.admit(), charge: (request, reply) => this.#charge(scope, request, reply) };
  }

  /** For work that would be paid for again if it were stopped halfway. */
  creditOf(scope: Scope): Account {
    return { ...this.accountOf(scope), admit: async () => undefined };
  }

  /** Its refusal has been emitted, once for the day. */
  async admit(): Promise<void> {
    const budget = this.#parts.settings.dailyTokenBudget;
    if (budget === undefined) return;
    const now = Date.now();
    const isSpent = (): boolean => now < (this.#spent?.resetsAt ?? 0);
    if (isSpent()) throw this.#spent;
    if ((await tokensToday(this.#parts.documents)) < budget) return;
    if (!isSpent()) {
      this.#spent = new DailyBudgetSpent(budget, now);
      this.#parts.events.report(this.#spent);
    }
    throw this.#spent;
  }

  /** A reply that has been paid for is not given up because it could not be counted. */
  async #charge(scope: Scope, request: ModelRequest, reply: ModelReply | undefined): Promise<void> {
    const { documents, events } = this.#parts;
    try {
      const cost = costOf(request, reply);
      await untilWritten(async () => {
        const counted = await countInDay(documents, scope, dateOf(Date.now()), cost);
        return (await documents.write(counted)) || lostRace;
      });
    } catch (error) {
      events.report(error);
    }
  }
}
