import type { ReactNode } from 'react';
import type { Action } from '../api/hooks.ts';
import { useDraft } from '../drafts/use-draft.ts';
import { Failure } from './loaded.tsx';

interface Props {
  action: Action;
  submit: string;
  /** What its draft is kept under, within the view. By default, `submit`. */
  name?: string;
  /** `field` gives a control's trimmed value, or `''`. */
  onSubmit(field: (name: string) => string): void;
  onCancel?(): void;
  children: ReactNode;
}

export function Form({ action, submit, name = submit, onSubmit, onCancel, children }: Props): ReactNode {
  const { form, drop } = useDraft(name);
  return (
    <form
      ref={form}
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        action.onceDone(drop);
        onSubmit((field) => String(data.get(field) ?? '').trim());
      }}
      onKeyDown={(event) => {
        if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
      }}
    >
      {children}
      <Failure error={action.error} />
      <div className="row end">
        {onCancel && (
          <button
            type="button"
            onClick={() => {
              drop();
              onCancel();
            }}
          >
            Cancel
          </button>
        )}
        <button type="submit" className="primary" aria-disabled={action.isPending}>
          {submit}
        </button>
      </div>
    </form>
  );
}
