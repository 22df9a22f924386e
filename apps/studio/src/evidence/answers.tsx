import type { ReactNode } from 'react';
import { Tag } from '../parts/layout.tsx';
import { Text } from '../parts/text.tsx';
import './evidence.css';

interface Side {
  title: string;
  output: string | undefined;
  passes?: boolean | undefined;
}

/** One run's answers, side by side. */
export function Answers({ sides }: { sides: [Side, Side] }): ReactNode {
  const answered = sides.filter(({ output }) => output !== undefined);
  if (answered.length === 0) return null;
  return (
    <div className="halves answers">
      {answered.map(({ title, output, passes }) => (
        <div key={title} className="quote stack tight">
          <p className="facts">
            {title}
            {passes !== undefined && <Tag tone={passes ? 'good' : 'bad'}>{passes ? 'Right' : 'Wrong'}</Tag>}
          </p>
          {output ? <Text>{output}</Text> : <p className="muted">An empty answer.</p>}
        </div>
      ))}
    </div>
  );
}
