import { asText, isBlank } from '../fields.ts';
import type { Pieces, Span, TraceScore } from './types.ts';

export interface Trace {
  shape: string;
  /** Of its first row. */
  place: string;
  spans: Span[];
  scores: TraceScore[];
}

/**
 * An export scatters a trace's rows, and keeps its scores in another file. A first pass notes the scores and the row at
 * which each trace ends, so that later passes hold only the traces that are open.
 */
export class TraceIndex {
  readonly #lastRows = new Map<string, number>();
  readonly #scores = new Map<string, (TraceScore & { place: string })[]>();
  /** A score of a whole session goes to its latest trace. */
  readonly #latest = new Map<string, Pick<Span, 'traceId' | 'start'>>();
  readonly #claimed = new Set<string>();

  get isEmpty(): boolean {
    return this.#lastRows.size === 0;
  }

  add({ spans, scores }: Pieces, row: number, place: string): void {
    for (const { traceId, conversationId, start = 0 } of spans) {
      this.#lastRows.set(traceId, row);
      const session = asText(conversationId ?? '');
      if (session && start >= (this.#latest.get(session)?.start ?? 0)) this.#latest.set(session, { traceId, start });
    }
    for (const score of scores) {
      const others = this.#scores.get(score.target)?.filter(({ id }) => !id || id !== score.id) ?? [];
      this.#scores.set(score.target, [...others, { ...score, place }]);
    }
  }

  /** The places of the scores that no trace has taken, once a pass is over. */
  *unclaimed(): Generator<string> {
    for (const [target, scores] of this.#scores)
      if (!this.#claimed.has(target)) yield* scores.map(({ place }) => place);
  }

  /** For one pass. Given each row's pieces in turn, it returns the traces that end there. */
  assembler(): (pieces: Pieces, row: number, place: string) => Trace[] {
    const open = new Map<string, { place: string; spans: Map<string, Span> }>();
    return ({ shape, spans }, row, place) => {
      for (const span of spans) {
        const trace = open.get(span.traceId) ?? { place, spans: new Map() };
        const given = Object.entries(span).filter(([, value]) => !isBlank(value));
        open.set(span.traceId, trace);
        trace.spans.set(span.id, { ...trace.spans.get(span.id), ...Object.fromEntries(given) });
      }
      return spans.flatMap(({ traceId }) => {
        const trace = this.#lastRows.get(traceId) === row && open.get(traceId);
        if (!trace) return [];
        open.delete(traceId);
        const whole = [...trace.spans.values()];
        return { shape, place: trace.place, spans: whole, scores: this.#scoresOf(traceId, whole) };
      });
    };
  }

  #scoresOf(traceId: string, spans: Span[]): TraceScore[] {
    const sessions = spans
      .map(({ conversationId }) => asText(conversationId ?? ''))
      .filter((id) => this.#latest.get(id)?.traceId === traceId);
    const targets = new Set([traceId, ...spans.flatMap(({ id, callId }) => [id, callId ?? id]), ...sessions]);
    const scores = [...targets].flatMap((target) => {
      const found = this.#scores.get(target);
      if (found) this.#claimed.add(target);
      return found ?? [];
    });
    return scores.filter(
      ({ name, isMean }) => !isMean || !scores.some((other) => other.name === name && !other.isMean),
    );
  }
}
