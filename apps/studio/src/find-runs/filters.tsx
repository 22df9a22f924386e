import type { ApiInput } from '@ace/server';
import { type ReactNode, useEffect, useState } from 'react';
import { Field } from '../parts/layout.tsx';
import { results } from '../runs/learning.tsx';

const names = ['query', 'score', 'result', 'userId', 'since', 'until'] as const;

/** As the address holds them. `''` is no filter, and a day is the reader's own. */
export type Filters = Record<(typeof names)[number], string>;

const scores: Record<string, [title: string, range: Pick<ApiInput<'listRuns'>, 'minScore' | 'maxScore'>]> = {
  low: ['Under 50%', { maxScore: 0.499999999 }],
  imperfect: ['Under 100%', { maxScore: 0.999999999 }],
  high: ['50% or more', { minScore: 0.5 }],
  scored: ['Scored or corrected', { minScore: 0 }],
};

export function filtersIn(params: URLSearchParams): Filters {
  const given = Object.fromEntries(names.map((name) => [name, params.get(name) ?? ''])) as Filters;
  const day = (text: string): string => (/^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) ? text : '');
  return {
    ...given,
    score: Object.hasOwn(scores, given.score) ? given.score : '',
    result: Object.hasOwn(results, given.result) ? given.result : '',
    since: day(given.since),
    until: day(given.until),
  };
}

export function requestFor({ query, score, result, userId, since, until }: Filters): ApiInput<'listRuns'> {
  return {
    ...(query.trim() && { query }),
    ...scores[score]?.[1],
    ...(result && { result: result as keyof typeof results }),
    ...(userId.trim() && { userId: userId.trim() }),
    ...(since && { since: new Date(`${since}T00:00`).toISOString() }),
    ...(until && { until: new Date(`${until}T23:59:59.999`).toISOString() }),
  };
}

/** Browsers limit how often the address may change. */
const typingMs = 300;

export function FilterForm({ filters, onChange }: { filters: Filters; onChange(filters: Filters): void }): ReactNode {
  // What has been entered, until the address has caught up with it.
  const [draft, setDraft] = useState<Filters>();
  if (draft && names.every((name) => draft[name] === filters[name])) setDraft(undefined);
  const shown = draft ?? filters;
  useEffect(() => {
    const timer = draft && setTimeout(() => onChange(draft), typingMs);
    return () => clearTimeout(timer);
  }, [draft]);

  const control = (name: keyof Filters) => ({
    value: shown[name],
    onChange: ({ target }: { target: { value: string } }) => setDraft({ ...shown, [name]: target.value }),
  });
  const select = (name: keyof Filters, options: Record<string, [string, unknown]>): ReactNode => (
    <select {...control(name)}>
      <option value="">Any</option>
      {Object.entries(options).map(([value, [title]]) => (
        <option key={value} value={value}>
          {title}
        </option>
      ))}
    </select>
  );

  return (
    <search className="run-filters">
      <input
        type="search"
        aria-label="Search the runs"
        placeholder="Search questions, answers and feedback"
        maxLength={500}
        {...control('query')}
      />
      <Field title="Score">{select('score', scores)}</Field>
      <Field title="What came of it">{select('result', results)}</Field>
      <Field title="From">
        <input type="date" max="9999-12-31" {...control('since')} />
      </Field>
      <Field title="To">
        <input type="date" max="9999-12-31" {...control('until')} />
      </Field>
      <Field title="User">
        <input placeholder="Their id" {...control('userId')} />
      </Field>
    </search>
  );
}
