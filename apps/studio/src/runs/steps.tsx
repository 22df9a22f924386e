import { Fragment, type ReactNode } from 'react';
import type { Run } from '../api/types.ts';
import { Text, Visible } from '../parts/text.tsx';
import { counted } from '../parts/words.ts';

function Folded({ title, value }: { title: string; value: unknown }): ReactNode {
  if (value === undefined || value === '') return null;
  return (
    <details>
      <summary>{title}</summary>
      <pre>
        <Visible>{typeof value === 'string' ? value : JSON.stringify(value, null, 2)}</Visible>
      </pre>
    </details>
  );
}

interface StepProps {
  step: Run['steps'][number];
  output?: string | undefined;
  /** No result follows it, so nothing else shows what its tools were given. */
  isLast?: boolean;
}

function Step({ step, output, isLast }: StepProps): ReactNode {
  if (step.type === 'tool') {
    return (
      <li className={`stack tight ${step.error ? 'bad' : ''}`}>
        <h3>
          The tool <code>{step.name}</code> {step.isDeclined ? 'was declined' : step.error ? 'failed' : 'ran'}
        </h3>
        {step.error && <Text>{step.error}</Text>}
        <Folded title="What it was given" value={step.input} />
        <Folded title={step.isDeclined ? 'Why it was declined' : 'What it returned'} value={step.output} />
      </li>
    );
  }
  const tools = step.toolCalls?.map(({ name }) => name).join(', ');
  if (!tools && (!step.text || step.text === output)) return null;
  return (
    <li className="stack tight">
      <h3>
        {tools ? (
          <>
            The agent called <code>{tools}</code>
          </>
        ) : (
          'The agent wrote'
        )}
      </h3>
      {step.text && <Text>{step.text}</Text>}
      {isLast &&
        step.toolCalls?.map(({ name, input }, at) => (
          <Folded key={at} title={`What ${name} was given`} value={input} />
        ))}
    </li>
  );
}

function Earlier({ history }: Pick<Run, 'history'>): ReactNode {
  if (history.length === 0) return null;
  return (
    <details className="earlier" open={history.length <= 4}>
      <summary>The conversation before it ({counted(history.length, 'message')})</summary>
      <ol className="steps">
        {history.map(({ role, text, toolCalls = [] }, index) => (
          <Fragment key={index}>
            {text && (
              <li className="stack tight">
                <h3>{role === 'user' ? 'The user wrote' : 'The agent wrote'}</h3>
                <Text>{text}</Text>
              </li>
            )}
            {toolCalls.map((call, at) => (
              <Step key={at} step={{ type: 'tool', ...call }} />
            ))}
          </Fragment>
        ))}
      </ol>
    </details>
  );
}

export function Steps({ run }: { run: Run }): ReactNode {
  return (
    <>
      <Earlier history={run.history} />
      <ol className="steps">
        <li className="stack tight blue">
          <h3>{run.parent ? 'Another agent asked' : 'The user asked'}</h3>
          <Text>{run.input ?? ''}</Text>
        </li>
        {run.steps.map((step, index) => (
          <Step key={step.id ?? index} step={step} output={run.output} isLast={index === run.steps.length - 1} />
        ))}
        {run.output && (
          <li className="stack tight blue">
            <h3>The agent answered</h3>
            <Text>{run.output}</Text>
          </li>
        )}
        {run.followUp && (
          <li className="stack tight">
            <h3>The user replied</h3>
            <Text>{run.followUp}</Text>
          </li>
        )}
      </ol>
      <Folded title="The agent’s instructions" value={run.instructions} />
      <Folded
        title="The agent’s tools"
        value={run.tools?.map(({ name, description = '' }) => `${name}: ${description}`).join('\n')}
      />
    </>
  );
}
