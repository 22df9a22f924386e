import type { ReactNode } from 'react';
import type { Run } from '../api/types.ts';
import { Tag } from '../parts/layout.tsx';
import { Text } from '../parts/text.tsx';
import { sentence } from '../parts/words.ts';
import { Answers } from './answers.tsx';

type Wording = NonNullable<Run['trials']>[number];

const verdicts = {
  passed: ['good', 'Passed'],
  failed: ['bad', 'Failed'],
  untried: ['plain', 'Untried'],
} as const;

export function Verdict({ verdict, reason }: { verdict: Wording['verdict']; reason: string }): ReactNode {
  const [tone, title] = verdicts[verdict];
  return (
    <p>
      <Tag tone={tone}>{title}</Tag> {sentence(reason)}
    </p>
  );
}

export function WordingAnswers({ before, after }: Wording): ReactNode {
  return (
    <Answers
      sides={[
        { title: 'Without the lesson', output: before },
        { title: 'With the lesson', output: after },
      ]}
    />
  );
}

/** The wordings of a lesson that were tried on one run. */
export function Wordings({ wordings = [] }: { wordings?: Wording[] | undefined }): ReactNode {
  if (wordings.length === 0) return null;
  return (
    <div className="divided">
      {wordings.map((wording, index) => (
        <div key={index} className="stack tight">
          <Text>{wording.content}</Text>
          <Verdict {...wording} />
          <WordingAnswers {...wording} />
        </div>
      ))}
    </div>
  );
}
