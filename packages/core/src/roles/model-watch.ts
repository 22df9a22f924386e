import type { Model, ModelReply } from '../model.ts';

const keptDurations = 20;
const minPatienceMs = 5000;

/** Knows how the models have been answering, which tells a slow call from one that hangs, and can end their calls. */
export class ModelWatch {
  /** How many have been made. */
  calls = 0;
  readonly #answeredAt = new Map<string | undefined, number>();
  readonly #stops = new Set<(reason: unknown) => void>();
  #durations: number[] = [];

  watched(model: Model): Model {
    return {
      provider: model.provider,
      modelId: model.modelId,
      generate: async (request) => {
        const controller = new AbortController();
        const { promise: stopped, reject } = Promise.withResolvers<ModelReply>();
        const stop = (reason: unknown): void => {
          reject(reason);
          controller.abort(reason);
        };
        request.signal?.addEventListener('abort', () => stop(request.signal?.reason));
        this.#stops.add(stop);
        this.calls += 1;
        const startedAt = Date.now();
        try {
          const reply = await Promise.race([stopped, model.generate({ ...request, signal: controller.signal })]);
          this.#answeredAt.set(request.role, Date.now());
          this.#durations = [...this.#durations, Date.now() - startedAt].slice(-keptDurations);
          return reply;
        } finally {
          this.#stops.delete(stop);
        }
      },
    };
  }

  /** When this role's model last answered, or 0. */
  answeredAt(role: string | undefined): number {
    return this.#answeredAt.get(role) ?? 0;
  }

  get hasAnswered(): boolean {
    return this.#durations.length > 0;
  }

  /** How long a silence is unusual. */
  get patienceMs(): number {
    return Math.max(minPatienceMs, 3 * Math.max(0, ...this.#durations));
  }

  stopCalls(reason: unknown): void {
    for (const stop of this.#stops) stop(reason);
  }
}
