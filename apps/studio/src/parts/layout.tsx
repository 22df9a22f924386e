import { Fragment, type ReactNode, useLayoutEffect, useRef } from 'react';
import { Text } from './text.tsx';

export type Tone = 'good' | 'bad' | 'unsure' | 'blue' | 'plain';

interface Titled {
  title: string;
  children?: ReactNode;
}

/** A view. It takes the focus when it opens, as a new page would. */
export function View({ title, lead, action, children }: Titled & { lead?: ReactNode; action?: ReactNode }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  // Before the effects of its children, one of which may take the focus in turn.
  useLayoutEffect(() => {
    window.scrollTo(0, 0);
    heading.current?.focus();
  }, []);
  return (
    <div className="stack">
      <title>{`${title} · ACE Studio`}</title>
      <div className="heading">
        <div>
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {lead && <p>{lead}</p>}
        </div>
        {action}
      </div>
      {children}
    </div>
  );
}

export function Card({ title, children }: Titled): ReactNode {
  return (
    <section className="card stack">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Empty({ title, children }: Titled): ReactNode {
  return (
    <div className="card empty">
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

export function Tile({ title, figure, children }: Titled & { figure: string }): ReactNode {
  return (
    <div className="card">
      <span className="muted">{title}</span>
      <span className="figure">{figure}</span>
      <span className="muted">{children}</span>
    </div>
  );
}

export function Tag({
  tone = 'plain',
  hint,
  children,
}: {
  tone?: Tone;
  hint?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <span className={`tag ${tone}`} title={hint}>
      {children}
    </span>
  );
}

export function Notice({ tone, title, children }: Titled & { tone: Tone }): ReactNode {
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      <b>{title}</b> {children}
    </div>
  );
}

export function Field({ title, hint, children }: Titled & { hint?: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label className="field">
      <span>
        {title} {hint && <span className="muted">{hint}</span>}
      </span>
      {children}
    </label>
  );
}

/** Labelled texts. Those that are empty are left out. */
export function Pairs({ pairs }: { pairs: Record<string, string | undefined> }): ReactNode {
  const filled = Object.entries(pairs).filter(([, text]) => text);
  if (filled.length === 0) return null;
  return (
    <dl className="pairs">
      {filled.map(([label, text = '']) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>
            <Text>{text}</Text>
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
