import type { ReactNode } from 'react';

interface Props {
  headings: [when: string, value: string];
  /** Oldest first. They are shown newest first. */
  rows: [when: string, value: string][];
}

/** A chart's figures, for those who cannot see it or want them exact. */
export function ChartTable({ headings, rows }: Props): ReactNode {
  return (
    <details>
      <summary>Show as a table</summary>
      <table>
        <thead>
          <tr>
            <th>{headings[0]}</th>
            <th>{headings[1]}</th>
          </tr>
        </thead>
        <tbody>
          {rows.toReversed().map(([when, value]) => (
            <tr key={when}>
              <td>{when}</td>
              <td>{value}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
