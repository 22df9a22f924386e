import type { Usage } from '../model.ts';
import { assertStepKeys } from '../runs/known-keys.ts';
import { snapshotStep } from '../runs/steps.ts';
import type { Block, Outcome, Run } from '../runs/types.ts';
import { assertKeys } from '../validate.ts';
import { endingOf, type RunSink } from './open-run.ts';

const outcomes: readonly Outcome[] = ['completed', 'cut-off', 'waiting', 'aborted', 'failed', 'abandoned'];

interface Hooks {
  remember(alias: string): void;
  /** For each model step, or once if the app records none. */
  bill(usage: Usage | undefined): void;
  isBilled(): boolean;
  report(error: unknown): unknown;
}

/** The `Run` that `startRun` gives. Whatever it is given, it reports and does not throw. */
export function runHandle(
  id: string,
  block: Pick<Block, 'text' | 'placement'>,
  sink: RunSink,
  { remember, bill, isBilled, report }: Hooks,
): Run {
  let ended: Promise<void> | undefined;
  const safely = async (action: () => unknown): Promise<void> => {
    try {
      await action();
    } catch (error) {
      report(error);
    }
  };

  return {
    id,
    playbookText: block.text,
    placement: block.placement,
    record(step) {
      if (ended) return;
      void safely(() => {
        assertStepKeys(step);
        sink.write({ steps: [snapshotStep(step)] });
        if (step.type === 'model') bill(step.usage);
      });
    },
    alias(name) {
      void safely(() => {
        remember(name);
        sink.write({ aliases: [name] });
      });
    },
    end(result) {
      ended ??= safely(() => {
        assertKeys(result, ['output', 'outcome'], "The run's end");
        const { output, outcome = 'completed' } = result ?? {};
        if (!outcomes.includes(outcome)) throw new TypeError(`A run's outcome is one of ${outcomes.join(', ')}.`);
        if (!isBilled()) bill(undefined);
        sink.write({ ending: endingOf(outcome, output) });
        return sink.stored();
      });
      return ended;
    },
    discard() {
      ended ??= safely(() => sink.release());
    },
  };
}
