import { type Ace, AceError, type Scope } from '@ace/core';
import { assertAce, assertKeys } from '@ace/core/adapter';
import type { ExportedFeedback, ObservabilityExporter } from '@mastra/core/observability';
import { recentScope, traceAlias } from './recent-scopes.ts';

export interface AceExporterOptions {
  /** Maps a number that is no thumb, such as a rating of 1 to 5, to a score from 0 to 1. */
  toScore?: ((feedback: ExportedFeedback & { value: number }) => number) | undefined;
  /** Whether it is your staff's. A `feedbackSource` proves that only if your server sets it. */
  trusted?: ((feedback: ExportedFeedback) => boolean) | undefined;
  /** For feedback on the runs of another process. The scopes of this one's recent runs are known. */
  scope?: Scope | ((feedback: ExportedFeedback) => Scope | PromiseLike<Scope>) | undefined;
}

const thumbs = new Map<unknown, number>([
  [1, 1],
  ['up', 1],
  [-1, 0],
  [0, 0],
  ['down', 0],
]);

function meaningOf(feedback: ExportedFeedback, { toScore }: AceExporterOptions): { score?: number; comment?: string } {
  const { feedbackType: type, value, comment } = feedback;
  const isThumb = /^thumbs?$/i.test(type);
  if (typeof value === 'string' && !isThumb && !/^rating$/i.test(type)) {
    return { comment: [value, comment].filter(Boolean).join('\n') };
  }
  const number = Number(value);
  const score = isThumb
    ? (thumbs.get(number) ?? thumbs.get(String(value).toLowerCase()))
    : toScore?.({ ...feedback, value: number });
  if (score !== undefined) return { score, ...(comment && { comment }) };
  // A rating of 1 is the best of one scale and the worst of another.
  const cure = isThumb ? 'A thumb is 1 or -1, or "up" or "down".' : 'Pass `toScore` to aceExporter.';
  throw new AceError('invalid-input', `Feedback of the type ${JSON.stringify(type)} has no known scale. ${cure}`);
}

/**
 * An exporter for Mastra's observability, through which ACE learns from `addFeedback`. It exports nothing.
 *
 * @example
 * new Observability({ configs: { default: { serviceName: 'shop', exporters: [...others, aceExporter(ace)] } } });
 */
export function aceExporter(ace: Ace, options: AceExporterOptions = {}): ObservabilityExporter {
  assertAce(ace);
  assertKeys(options, ['toScore', 'trusted', 'scope'], 'An option of aceExporter');

  async function forward(feedback: ExportedFeedback): Promise<void> {
    const { traceId, feedbackId, feedbackType, feedbackSource, source = 'user' } = feedback;
    if (!traceId) return;
    const [runId, given] = [traceAlias(traceId), options.scope];
    const scope = recentScope(runId) ?? (typeof given === 'function' ? await given(feedback) : given);
    const meaning = meaningOf(feedback, options);
    // A later score replaces the earlier one of its type. A later comment stands beside it.
    const record = meaning.score === undefined ? feedbackId : feedbackType;
    const trusted = options.trusted?.(feedback) === true;
    await ace.feedback(runId, {
      ...meaning,
      source: `mastra:${feedbackSource ?? source}:${record}`,
      scope,
      trusted,
    });
  }

  const onEvent = ({ feedback }: { feedback: ExportedFeedback }): Promise<void> =>
    forward(feedback).catch(ace.reportError);
  const nothing = async (): Promise<void> => undefined;
  return {
    name: 'ace',
    onFeedbackEvent: onEvent,
    onFeedbackReplacementEvent: onEvent,
    ...{ exportTracingEvent: nothing, flush: nothing, shutdown: nothing },
  };
}
