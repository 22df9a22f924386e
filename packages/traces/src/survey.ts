import type { RecordedRun } from '@ace/core';
import { fieldOptions } from './chat-row.ts';
import type { Notes } from './conversation.ts';
import { asText, isBlank, keyOf, quoted } from './fields.ts';
import type { Tally, TraceOptions, TraceSummary } from './types.ts';

const maxBadLines = 10;
const maxNames = 100;
const maxLabels = 6;

/** A field of such a name is shown with the scores, though it is read as one only when it is given a scale. */
const scoreName = /score|reward|rating|stars|thumb|vote|grade|feedback|correct|success|passed|label/;

const remedies = {
  field: 'Name what it holds with a flag such as --user-field, --scope-field or --score',
  part: 'Change it to text',
  'model call': 'Its input is cut off, or is no list of messages',
};

function count(tallies: Map<string, Tally>, given: string, place: string, value?: unknown): Tally {
  const name = tallies.has(given) || tallies.size < maxNames ? given : 'and others';
  const tally = tallies.get(name) ?? { name, count: 0, place };
  tallies.set(name, tally);
  tally.count++;
  if (typeof value !== 'number') return tally;
  const [least, most] = tally.range ?? [value, value];
  return Object.assign(tally, { range: [Math.min(least, value), Math.max(most, value)] });
}

const asArgument = (text: string): string => (/^[\w.,=:/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** Takes note of all that one pass over the files meets. */
export class Survey implements Notes {
  /** Of the row that is being read. */
  place = '';
  readonly #options: TraceOptions;
  readonly #totals = { conversations: 0, turns: 0, toolCalls: 0, toolErrors: 0 };
  readonly #shapes: Record<string, number> = {};
  readonly #users = new Set<string>();
  readonly #scopes = new Set<string>();
  readonly #scores = new Map<string, Tally>();
  readonly #unread = new Map<string, Tally>();
  readonly #leftOut = new Map<string, Tally>();
  readonly #refused = new Map<Tally, keyof typeof remedies | 'score'>();
  readonly #found = new Set<string>();
  readonly #badLines: string[] = [];
  #badLineCount = 0;
  #dates: TraceSummary['dates'];

  constructor(options: TraceOptions) {
    this.#options = options;
  }

  get hasRefused(): boolean {
    return this.#badLineCount > 0 || this.#refused.size > 0;
  }

  #isIgnored(name: string): boolean {
    return !!this.#options.ignore?.some((each) => `${keyOf(name)}.`.startsWith(`${keyOf(each)}.`));
  }

  unknown(kind: keyof typeof remedies, name: string, value?: unknown): void {
    const isScore =
      kind === 'field' && typeof value !== 'object' && asText(value).length <= 20 && scoreName.test(keyOf(name));
    if (isScore) return void this.score(name, value, false);
    const tally = count(this.#unread, name, this.place, value);
    if (!this.#isIgnored(name)) this.#refused.set(tally, kind);
  }

  leftOut(reason: string): void {
    count(this.#leftOut, reason, this.place);
  }

  /** Whether to read it. */
  score(name: string, value: unknown, hasScale: boolean): boolean {
    const isIgnored = !hasScale && this.#isIgnored(name);
    if (isIgnored) count(this.#unread, name, this.place);
    if (isBlank(value)) return !isIgnored;
    const tally = count(this.#scores, name, this.place, value);
    if (typeof value !== 'number')
      tally.labels = [...new Set([...(tally.labels ?? []), asText(value).slice(0, 20)])].slice(0, maxLabels);
    if (!hasScale && !isIgnored) this.#refused.set(tally, 'score');
    return hasScale;
  }

  found(name: string): void {
    this.#found.add(name);
  }

  badLine(error: unknown): void {
    const message = String(Object(error).message).replace(/\.?$/, '.');
    if (++this.#badLineCount <= maxBadLines) this.#badLines.push(`${this.place}: ${message}`);
  }

  add(shape: string, { history = [], steps = [], followUp, userId, scope, createdAt }: RecordedRun): void {
    const earlier = history.flatMap(({ toolCalls = [] }) => toolCalls);
    const totals = this.#totals;
    totals.conversations++;
    totals.turns += history.filter(({ role }) => role === 'user').length + (followUp === undefined ? 1 : 2);
    totals.toolCalls +=
      earlier.length + steps.flatMap((step) => (step.type === 'model' && step.toolCalls) || []).length;
    totals.toolErrors += [...earlier, ...steps].filter((use) => 'error' in use && use.error !== undefined).length;
    this.#shapes[shape] = (this.#shapes[shape] ?? 0) + 1;
    if (userId !== undefined) this.#users.add(userId);
    if (scope?.length) this.#scopes.add(JSON.stringify(scope));
    if (createdAt === undefined) return;
    const { first = createdAt, last = createdAt } = this.#dates ?? {};
    this.#dates = { first: createdAt < first ? createdAt : first, last: createdAt > last ? createdAt : last };
  }

  summary(): TraceSummary {
    return {
      shapes: this.#shapes,
      ...this.#totals,
      scores: [...this.#scores.values()],
      dates: this.#dates,
      users: this.#users.size,
      scopes: this.#scopes.size,
      unread: [...this.#unread.values()],
      leftOut: [...this.#leftOut.values()],
    };
  }

  problems(): string[] {
    const problems = [...this.#badLines];
    if (this.#badLineCount > maxBadLines) problems.push(`${this.#badLineCount - maxBadLines} more lines are bad.`);
    const unknown: string[] = [];
    for (const [{ name, place, range, labels }, kind] of this.#refused) {
      if (kind !== 'score') unknown.push(name);
      const values = [range && [...new Set(range)].join(' to '), ...(labels ?? []).map(quoted)]
        .filter(Boolean)
        .join(', ');
      problems.push(
        kind === 'score'
          ? `${place}: the score ${quoted(name)} (${values}) has no scale. Give its worst and best value with --score ${asArgument(`${name}=WORST..BEST`)}, or pass --ignore ${asArgument(name)}.`
          : `${place}: the ${kind} ${quoted(name)} is unknown.`,
      );
    }
    if (unknown.length > 0) {
      const kinds = [...new Set(this.#refused.values())].flatMap((kind) =>
        kind === 'score' ? [] : `${remedies[kind]}.`,
      );
      problems.push(
        `${kinds.join(' ')} To leave what is unknown unread, pass --ignore ${asArgument(unknown.join(','))}.`,
      );
    }
    if (this.#badLineCount > 0) return problems;
    if (this.#totals.conversations === 0) {
      const reasons = [...this.#leftOut.values()].map(({ name, place }) => ` ${place}: ${name}.`);
      return [...problems, `There is no conversation to read.${reasons.join('')}`];
    }
    const named = fieldOptions.flatMap((option) => this.#options[option] ?? []);
    return [
      ...problems,
      ...named.filter((name) => !this.#found.has(name)).map((name) => `No conversation has ${quoted(name)}.`),
    ];
  }
}
