import { type MouseEvent, type ReactNode, useRef } from 'react';
import type { Scope } from '../api/types.ts';
import { Failure } from '../parts/loaded.tsx';
import { counted, number } from '../parts/words.ts';
import { useSession } from '../shell/session.ts';
import { summaryOf, TryResult } from './try-result.tsx';
import { type TryChange, type TryState, useTry } from './use-try.ts';

interface Props {
  scope: Scope;
  /** `field` gives the trimmed value of a control of the form around it, as that is when the button is pressed. */
  change(field: (name: string) => string): TryChange;
  title?: string;
}

function statusOf(state: TryState): string {
  switch (state.step) {
    case 'estimating':
      return 'Working out the cost…';
    case 'estimated': {
      const { runs, calls, tokens } = state.estimate;
      const cost = `${counted(calls, 'model call')} and ${number(Number(tokens.toPrecision(2)))} tokens`;
      return `This answers ${counted(runs, 'stored run')} again, for about ${cost}. Tools and a judge add to that. It counts in the daily budget.`;
    }
    case 'running':
      return `Answered ${number(state.done)} of ${counted(state.total, 'run')}…`;
    case 'stopped':
      return 'Stopped. No more model calls are made.';
    case 'done':
      return summaryOf(state.change, state.report);
    default:
      return '';
  }
}

/** Says what a try will cost, runs it, and shows what it found. One button takes each step, so that the focus stays. */
export function TryIt({ scope, change, title = 'Try it' }: Props): ReactNode {
  const { state, estimate, start, stop } = useTry(scope);
  const button = useRef<HTMLButtonElement>(null);
  if (!useSession().mayEdit) return null;

  function advance({ currentTarget: { form }, detail }: MouseEvent<HTMLButtonElement>): void {
    // A double click must not skip the cost.
    if (detail > 1 || state.step === 'estimating') return;
    const data = new FormData(form ?? undefined);
    const wanted = change((name) => String(data.get(name) ?? '').trim());
    if (state.step === 'running') stop();
    else if (state.step === 'estimated') start(wanted, state.estimate.runs);
    else estimate(wanted);
  }

  function cancel(): void {
    stop();
    button.current?.focus();
  }

  const status = statusOf(state);
  return (
    <div className="stack tight">
      <div className="row">
        <button ref={button} type="button" onClick={advance} aria-disabled={state.step === 'estimating'}>
          {state.step === 'running' ? 'Stop' : state.step === 'estimated' ? 'Start' : title}
        </button>
        {state.step === 'estimated' && (
          <button type="button" onClick={cancel}>
            Not now
          </button>
        )}
        {state.step === 'running' && (
          <progress className="try-progress" aria-label="Runs answered" value={state.done} max={state.total} />
        )}
        {state.step === 'idle' && (
          <span className="muted">See what it would do to stored runs. You see the cost first.</span>
        )}
      </div>
      <p role="status" className={status ? undefined : 'unseen'}>
        {status}
      </p>
      {state.step === 'failed' && <Failure error={state.error} />}
      {state.step === 'done' && <TryResult scope={scope} {...state} />}
    </div>
  );
}
