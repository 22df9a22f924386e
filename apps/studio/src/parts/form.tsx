import type { ReactNode } from 'react';
import type { Action } from '../api/hooks.ts';
import { Failure } from './loaded.tsx';

interface Props {
  action: Action;
  submit: string;
  /** `field` gives a control's trimmed value, or `''`. */
  onSubmit(field: (name: string) => string): void;
  onCancel?(): void;
  children: ReactNode;
}

export function Form({ action, submit, onSubmit, onCancel, children }: Props): ReactNode {
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSubmit((name) => String(data.get(name) ?? '').trim());
      }}
      onKeyDown={(event) => {
        if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
      }}
    >
      {children}
      <Failure error={action.error} />
      <div className="row end">
        {onCancel && (
          <button type="button" onClick={onCancel}>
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
