import QuickLRU from 'quick-lru';
import { estimateTokenCount } from 'tokenx';
import type { Usage } from '../model.ts';
import { pacer } from '../pacer.ts';
import { pathTo, scopeKey } from '../playbook/scope.ts';
import type { Scope } from '../playbook/types.ts';
import { lostRace, untilWritten } from '../store/access.ts';
import type { Documents } from '../store/documents.ts';
import type { Counts } from '../store/kinds.ts';
import { backgroundTimer, dateOf, type Timer } from '../timers.ts';
import { added, countIn } from './counters.ts';

/** One of the app's own model calls, which carried a block. */
export interface BlockUse {
  scope: Scope;
  text: string;
  usage: Usage | undefined;
  /** What the request holds ahead of the block. Without it, the block is taken to come last. */
  textBefore?: (() => string) | undefined;
}

interface Unsaved {
  scope: Scope;
  date: string;
  counts: Counts;
}

/** A write for each call would cost the store as much again as its run does. */
const saveAfterMs = 10_000;

/** Counts the tokens that blocks add to the app's own calls. */
export class BlockBill {
  readonly #documents: Documents;
  readonly #sizes = new QuickLRU<string, number>({ maxSize: 100, maxAge: 60_000 });
  readonly #unsaved = new Map<string, Unsaved>();
  #timer: Timer | undefined;
  #saved: Promise<void> = Promise.resolve();

  constructor(documents: Documents) {
    this.#documents = documents;
  }

  note({ scope, text, usage = {}, textBefore }: BlockUse): void {
    if (text === '') return;
    const tokens = this.#sizeOf(text);
    const { inputTokens = tokens, cachedTokens = 0 } = usage;
    // A provider counts the cached start of the whole request, of which the block may be a part.
    const ahead = cachedTokens > 0 && textBefore ? this.#sizeOf(textBefore()) : inputTokens - tokens;
    const cached = Math.min(tokens, cachedTokens, Math.max(0, cachedTokens - ahead)) || 0;
    const counts = { 'block.calls': 1, 'block.input': tokens, 'block.cached': cached };
    for (const level of pathTo(scope)) this.#add({ scope: level, date: dateOf(Date.now()), counts });
    this.#timer ??= backgroundTimer(() => void this.save(), saveAfterMs);
  }

  /** Never rejects. What the store does not take waits for the next time, and the run log reports the outage. */
  save(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#saved = this.#saved.then(() => this.#write());
    return this.#saved;
  }

  async #write(): Promise<void> {
    const pause = pacer();
    for (const [key, unsaved] of [...this.#unsaved]) {
      this.#unsaved.delete(key);
      try {
        await untilWritten(async () => {
          const counted = await countIn(this.#documents, unsaved.scope, 'day', unsaved.date, unsaved.counts);
          return (await this.#documents.write([counted])) || lostRace;
        });
      } catch {
        this.#add(unsaved);
        return;
      }
      await pause();
    }
  }

  #add(news: Unsaved): void {
    const key = `${news.date} ${scopeKey(news.scope)}`;
    this.#unsaved.set(key, { ...news, counts: added(this.#unsaved.get(key)?.counts ?? {}, news.counts) });
  }

  #sizeOf(text: string): number {
    const size = this.#sizes.get(text) ?? estimateTokenCount(text);
    this.#sizes.set(text, size);
    return size;
  }
}
