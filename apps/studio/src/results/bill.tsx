import type { ReactNode } from 'react';
import type { Stats } from '../api/types.ts';
import { Card } from '../parts/layout.tsx';
import { number, short, sum } from '../parts/words.ts';

type Day = Stats['days'][number];
type Usage = Day['usage']['judge'];

const columns = {
  calls: 'Calls',
  inputTokens: 'Tokens in',
  cachedTokens: 'Of those, cached',
  outputTokens: 'Tokens out',
};
const fields = Object.keys(columns) as (keyof Usage)[];

const lines: [title: string, note: string, usageOn: (day: Day) => Partial<Usage>[]][] = [
  ['Reflector', 'Draws lessons from runs', ({ usage }) => [usage.reflector]],
  ['Curator', 'Words them for the playbook', ({ usage }) => [usage.curator]],
  ['Judge', 'Scores answers', ({ usage }) => [usage.judge]],
  ['Trials', 'Try a lesson before it is used', ({ usage }) => [usage.trial]],
  ['Lessons in your app’s calls', 'An estimate of what they add', ({ block }) => [block]],
];

/** The app would have made its calls anyway. */
const allOn = ({ usage, block }: Day): Partial<Usage>[] => [...Object.values(usage), { ...block, calls: 0 }];

export function Bill({ days }: Pick<Stats, 'days'>): ReactNode {
  const cellsOf = (usageOn: (day: Day) => Partial<Usage>[]): ReactNode =>
    fields.map((field) => {
      const amount = sum(days.flatMap(usageOn).map((usage) => usage[field] ?? 0));
      return (
        <td key={field} title={number(amount)}>
          {short(amount)}
        </td>
      );
    });
  return (
    <Card title="The whole bill">
      <table className="bill">
        <thead>
          <tr>
            <td />
            {fields.map((field) => (
              <th key={field} scope="col">
                {columns[field]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map(([title, note, usageOn]) => (
            <tr key={title}>
              <th scope="row">
                {title} <span className="muted">{note}</span>
              </th>
              {cellsOf(usageOn)}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">Added by ACE</th>
            {cellsOf(allOn)}
          </tr>
        </tfoot>
      </table>
      <p className="muted">
        Providers charge less for cached tokens. The total leaves out the number of your app’s own calls, which it would
        make anyway. Embeddings are not counted.
      </p>
    </Card>
  );
}
