import type { ReactNode } from 'react';

// Joiners and variation selectors are left alone: emoji and several scripts need them.
const invisible = /((?![\t\n\r]|\u200c|\u200d|\p{Variation_Selector})[\p{Cc}\p{Default_Ignorable_Code_Point}])/u;

/** Users' text. Characters that a model reads but a reviewer would not see are spelled out. */
export function Visible({ children }: { children: string }): ReactNode {
  return children.split(invisible).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="invisible" title="An invisible character">
        U+{part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}
      </span>
    ),
  );
}

export function Text({ children, className = '' }: { children: string; className?: string }): ReactNode {
  return (
    <p className={`text ${className}`}>
      <Visible>{children}</Visible>
    </p>
  );
}
