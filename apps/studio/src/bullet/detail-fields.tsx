import type { ReactNode } from 'react';
import type { Bullet } from '../api/types.ts';
import { Field } from '../parts/layout.tsx';
import { detailLabels, detailsOf } from './details.ts';

export function DetailFields({ metadata }: { metadata: Bullet['metadata'] | undefined }): ReactNode {
  const details = detailsOf(metadata);
  return (
    <details open={Object.values(details).some(Boolean)}>
      <summary>More about it (optional)</summary>
      <div className="stack">
        <p className="muted">
          These help people and search to find the lesson. They are not put in the agent’s prompt.
        </p>
        <Field title={detailLabels.errorPattern}>
          <textarea name="errorPattern" defaultValue={details.errorPattern} />
        </Field>
        <Field title={detailLabels.correctApproach}>
          <textarea name="correctApproach" defaultValue={details.correctApproach} />
        </Field>
        <Field title={detailLabels.contexts} hint="One situation on each line.">
          <textarea name="contexts" defaultValue={details.contexts} />
        </Field>
      </div>
    </details>
  );
}
