import { estimateTokenCount } from 'tokenx';
import type { Model, ModelReply, ModelRequest } from '../model.ts';
import { statusIn, wordingOf } from './faults.ts';

/** Tokens to think in, tried in turn. OpenAI advises the first. */
const thinkingRooms = [25_000, 60_000];
/** With less, no role could answer. */
const minCap = 200;

/** No model's own limit is lower, so a smaller number in a refusal is something else. */
const leastCeiling = 2048;

/** From a refusal that holds the prompt and the cap to one limit, as Groq's, OpenAI's, vLLM's and TGI's do. */
function fittingCapIn(wording: string, cap: number): number | undefined {
  const whole = /(?:too large.*?Limit:?|context length is) (\d+)(?:,| tokens.*?) requested:? (\d+)/i.exec(wording);
  if (whole) return cap - (Number(whole[2]) - Number(whole[1]));
  const apart = /(?:context length is|must be <=) (\d+)\D{1,40}(\d+) `?input/i.exec(wording);
  return apart ? Number(apart[1]) - Number(apart[2]) : undefined;
}

export const promptTokensOf = ({ system, examples = [], prompt }: ModelRequest): number =>
  estimateTokenCount([system, ...examples.flatMap((example) => [example.prompt, example.reply]), prompt].join('\n'));

/**
 * Ollama cuts a prompt to its context, or to half of that and two tokens, and answers as if it had read it all.
 * Gives how many tokens it read, if that has happened.
 */
export function cutPromptOf(request: ModelRequest, { usage }: ModelReply): number | undefined {
  const read = usage?.inputTokens ?? 0;
  const isAtWindow = read > 1000 && Math.abs(read - 2 ** Math.round(Math.log2(read))) <= 4;
  return isAtWindow && promptTokensOf(request) > 1.5 * read ? read : undefined;
}

/**
 * What has been found out about one model's output cap. No single cap would do: thinking counts against it, and some
 * servers refuse a large one, or count it against a limit before they answer.
 */
export class OutputRoom {
  #thinking = 0;
  #ceiling = Number.POSITIVE_INFINITY;
  /** For the prompt, as we estimate it, and the cap together. */
  #total = Number.POSITIVE_INFINITY;

  /** The request's own cap is for the answer alone. */
  capFor(request: ModelRequest): number | undefined {
    if (request.maxOutputTokens === undefined) return undefined;
    const left = Number.isFinite(this.#total) ? Math.max(minCap, this.#total - promptTokensOf(request)) : this.#total;
    return Math.min(request.maxOutputTokens + this.#thinking, this.#ceiling, left);
  }

  /** A reply that used up its cap and shows little for it was spent on thinking. */
  noteReply({ maxOutputTokens: cap = 0 }: ModelRequest, { text, usage, finishReason }: ModelReply): void {
    const shown = text.includes('<think>') ? (text.split('</think>')[1] ?? '') : text;
    const isSpent = finishReason === 'length' && (usage?.outputTokens || cap) >= 0.9 * cap;
    if (!isSpent || shown.length >= cap / 4) return;
    this.#thinking = Math.max(this.#thinking, thinkingRooms.find((room) => room >= cap) ?? 0);
  }

  /** Says whether the server refused the request itself, as it does one whose cap is too large. */
  noteFailure(request: ModelRequest, error: unknown): boolean {
    const [cap = 0, wording] = [request.maxOutputTokens, wordingOf(error)];
    if (![400, 413, 422, 429].includes(statusIn(error) ?? 0)) return false;
    const fitting = fittingCapIn(wording, cap);
    if (fitting !== undefined) {
      if (fitting >= minCap) this.#total = Math.min(this.#total, promptTokensOf(request) + Math.floor(0.95 * fitting));
    } else if (/max_?(?:completion_?|output_?|new_?)?tokens/i.test(wording)) {
      const numbers = (wording.match(/(?<![\w-])\d{4,6}(?![\w-])/g) ?? []).map(Number);
      const named = numbers.filter((each) => each < cap && each >= leastCeiling);
      // Gemini names the first number that is too large.
      const lower = named.length > 0 ? 8 * Math.floor(Math.max(...named) / 8) : Math.floor(cap / 2);
      this.#ceiling = Math.min(this.#ceiling, Math.max(lower, leastCeiling));
    }
    return true;
  }
}

export class OutputRooms {
  readonly #byModel = new Map<string, OutputRoom>();

  /** A model with no name may be another in each role. */
  of({ provider, modelId }: Model, role: string): OutputRoom {
    const key = modelId === undefined ? role : `${provider}/${modelId}`;
    const room = this.#byModel.get(key) ?? new OutputRoom();
    this.#byModel.set(key, room);
    return room;
  }
}
