import type { ListedRun, Message, RunDetails, RunMatch, Step } from '@ace/core';
import { sum } from '../../shared/figures.ts';
import { oneLine, safeText, scopeText } from '../../shared/print.ts';
import { timeOf } from '../playbook/describe.ts';

type Result = RunDetails['result'];
type ToolUse = NonNullable<Message['toolCalls']>[number];

export const results: Record<Result['kind'], string> = {
  none: 'No feedback yet',
  pending: 'In line to learn',
  learned: 'Taught a lesson',
  waiting: 'Its lesson waits',
  refused: 'Its lesson was refused',
  'no-lesson': 'No lesson drawn',
  skipped: 'Skipped',
  failed: 'Learning failed',
};

const sources: Record<RunMatch['source'], string> = {
  input: 'Asked',
  output: 'Answered',
  feedback: 'Feedback',
  history: 'Earlier',
};

function headingOf({ id, scope, createdAt, userId, outcome, feedback }: RunDetails): string {
  const scores = feedback.flatMap(({ score, isFromParent }) => (isFromParent ? [] : (score ?? [])));
  const facts = [
    `scope ${scopeText(scope)}`,
    timeOf(createdAt),
    userId !== undefined && `user ${userId}`,
    outcome !== 'completed' && (outcome ?? 'in progress'),
    scores.length > 0 && `score ${Number((sum(scores) / scores.length).toFixed(2))}`,
  ];
  return `${oneLine(id)}  (${oneLine(facts.filter(Boolean).join(', '))})`;
}

const describeResult = ({ kind, reason }: Result): string =>
  kind === 'none' ? results.none : `${results[kind]}: ${oneLine(reason, 300)}`;

export function describeListedRun(run: ListedRun): string {
  const { input, output, matches = [] } = run;
  const said = run.feedback.findLast(({ comment }) => comment)?.comment;
  const lines = Object.entries({ input, output, feedback: said, history: undefined }).flatMap(([source, text]) => {
    const excerpts = matches
      .filter((match) => match.source === source)
      .map(({ parts }) => oneLine(parts.map((part) => (part.isMatch ? `«${part.text}»` : part.text)).join('')));
    const shown = excerpts.length > 0 || !text ? excerpts : [oneLine(text, 100)];
    return shown.map((line) => `  ${sources[source as RunMatch['source']]}: ${line}`);
  });
  return [headingOf(run), ...lines, `  ${describeResult(run.result)}`].join('\n');
}

/** Each line is marked, so that none can pass for a label of ours. */
function quoted(label: string, value: unknown): string[] {
  if (value === undefined || value === '') return [];
  const lines = safeText(typeof value === 'string' ? value : JSON.stringify(value)).split('\n');
  return [`${label}:`, ...lines.map((line) => `  │ ${line}`)];
}

const describeToolUse = ({ name, input, output, error, isDeclined }: ToolUse): string[] => [
  `Tool call: ${oneLine(name)}`,
  ...[...quoted('Input', input), ...quoted(isDeclined ? 'Declined' : 'Result', output), ...quoted('Error', error)].map(
    (line) => `  ${line}`,
  ),
];

const describeMessage = ({ role, text, toolCalls = [] }: Message): string[] => [
  ...quoted(role === 'user' ? 'User' : 'Agent', text),
  ...toolCalls.flatMap(describeToolUse),
];

function describeSteps({ steps, output }: RunDetails): string[] {
  const isAnswered = ({ id, name }: { id?: string | undefined; name: string }): boolean =>
    steps.some((step) => step.type === 'tool' && (id === undefined ? step.name === name : step.id === id));
  const describe = (step: Step): string[] =>
    step.type === 'tool'
      ? describeToolUse(step)
      : [
          ...quoted('Agent', step.text),
          ...(step.toolCalls ?? []).filter((call) => !isAnswered(call)).flatMap(describeToolUse),
        ];
  const last = steps.at(-1);
  return [
    ...steps.flatMap(describe),
    ...(last?.type === 'model' && last.text === output ? [] : quoted('Agent', output)),
  ];
}

export function describeRun(run: RunDetails): string {
  const { result, parent, children = [] } = run;
  const sent = [...(run.block?.bulletIds ?? []), ...(run.ownLessons?.bulletIds ?? [])];
  const address = ({ runId, name, scope }: NonNullable<RunDetails['parent']>): string =>
    `${oneLine(runId)} of "${oneLine(name)}", scope ${scopeText(scope)}`;
  const sections = [
    [
      headingOf(run),
      `Lessons sent: ${oneLine(sent.join(', ')) || 'none'}`,
      ...(parent ? [`Called by: ${address(parent)}`] : []),
      ...children.map((child) => `Sub-agent: ${address(child)}`),
    ],
    quoted('Instructions', run.instructions),
    run.history.flatMap(describeMessage),
    [...quoted('User', run.input), ...describeSteps(run)],
    ...[...run.feedback, ...(run.withdrawnFeedback ?? [])].map((feedback) => {
      const { source, trusted, userId, createdAt, score, comment, expected, outcome, reason } = feedback;
      const facts = [timeOf(createdAt), userId, trusted && 'trusted', score !== undefined && `score ${score}`];
      return [
        `Feedback from ${oneLine(source)}  (${oneLine(facts.filter(Boolean).join(', '))})`,
        ...[...quoted('Comment', comment), ...quoted('Expected', expected)].map((line) => `  ${line}`),
        `  Outcome: ${outcome}, as ${oneLine(reason)}`,
      ];
    }),
    [
      describeResult(result),
      ...result.lessons.map((lesson) => `  ${oneLine(lesson.id)} (${lesson.state}) ${oneLine(lesson.content ?? '')}`),
    ],
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
}
