import { factsOf, type Profile, profileOf } from '../../playbook/compare.ts';
import { escapeLine, trimText, wordsOf } from '../../playbook/text.ts';
import { callOrderOf } from '../../runs/call-order.ts';
import { failedCallsOf, requestOf } from '../../runs/whole-run.ts';
import { listOf, objectOf, oneOf, text } from './schema.ts';
import type { Prompt, PromptInputs, WorkedExample } from './types.ts';

// Small models copy what they are shown. So these prompts hold one field, few words and worked examples, and leave
// out the agent's wrong answer, which would otherwise come back as the lesson.

type ReflectorInput = PromptInputs['reflector'];

const plain = (value: unknown, maxLength = 500): string => escapeLine(trimText(String(value ?? ''), maxLength));

const lesson = (prompt: string, keyInsight: string): WorkedExample => ({
  prompt,
  reply: JSON.stringify({ key_insight: keyInsight }),
});

const fromComment = {
  system: 'Turn the correction into one rule that stands alone. Keep its facts and add none. Reply in JSON.',
  examples: [
    lesson(
      'Question: When does the pool open on Sundays?\nCorrection: No, on Sundays it opens at 10 am.',
      'The pool opens at 10 am on Sundays.',
    ),
    lesson(
      'Question: Can I bring my dog to the library?\nCorrection: Wrong. Only guide dogs may come in.',
      'Only guide dogs may come into the library.',
    ),
    lesson(
      'Question: What is the fine for a late book?\nCorrection: It is $2, actually.',
      'The fine for a late book is $2.',
    ),
  ],
};

const fromExpected = {
  system: 'Write one rule that says what such a message is about and gives the right answer exactly. Reply in JSON.',
  examples: [
    lesson(
      'Message: The leaves on my tomato plants are turning yellow, what should I do?\nRight answer: plant_disease',
      'When the leaves on tomato plants are turning yellow, answer plant_disease.',
    ),
    lesson(
      'Message: Hi, how often do I need to water a new lawn?\nRight answer: Watering',
      'When asked how often to water a new lawn, answer Watering.',
    ),
    lesson(
      "Message: My mower won't start and it smells of fuel.\nRight answer: tool_repair_request",
      "When a mower won't start and smells of fuel, answer tool_repair_request.",
    ),
  ],
};

// Asked to put an error in its own words, a small model often turns it round, and recommends what was refused.
const fromToolError = {
  system:
    'A tool refused a call. Write one rule: say what the task was about, then repeat the error word for word. Reply in JSON.',
  examples: [
    lesson(
      'Task: Book a room for the choir rehearsal.\nError: Room A is closed to music. Rehearsals go in Room D.',
      'For a choir rehearsal: Room A is closed to music. Rehearsals go in Room D.',
    ),
    lesson(
      'Task: Log a swim on the 3rd of May.\nError: distance must be in metres',
      'For logging a swim: distance must be in metres.',
    ),
    lesson(
      'Task: My roses have black spots.\nError: Only the east greenhouse takes sick plants.',
      'For roses with black spots: only the east greenhouse takes sick plants.',
    ),
  ],
};

// A small model cannot diagnose a failure, and names tools that do not exist. So it says only when the lesson applies,
// and code adds the calls of a run that succeeded.
const fromSuccess = {
  system: 'Say what kind of task this is, with no names, dates or numbers. Reply in JSON.',
  examples: [
    lesson('Task: Please book room 12 for the choir on the 3rd of May.', 'To book a room'),
    lesson('Task: Anna Berg has moved to 5 Mill Lane. Can you fix that on her card?', "To change a reader's address"),
    lesson('Task: Cancel my last loan of Moby Dick', 'To cancel the last loan of a book'),
  ],
};

/** A live run's last error. Of a whole conversation, each once, and first the one that it was chosen for. */
function errorsIn({
  run,
  focus,
}: Pick<ReflectorInput, 'run' | 'focus'>): { kind: typeof fromComment; prompt: string } | undefined {
  const failed = run.imported ? [...(focus ? [focus] : []), ...failedCallsOf(run)] : failedCallsOf(run).slice(-1);
  const lines = new Set(failed.map(({ error }) => `Error: ${plain(error).replace(/^Error: /, '')}`));
  return lines.size > 0
    ? { kind: fromToolError, prompt: [`Task: ${plain(requestOf(run))}`, ...lines].join('\n') }
    : undefined;
}

function signalIn({
  run,
  feedback,
  success,
  focus,
}: ReflectorInput): { kind: typeof fromComment; prompt: string; expected?: string; order?: string } | undefined {
  if (focus) return errorsIn({ run, focus });
  const order = success?.isSameTask ? callOrderOf(success.run, run.tools) : '';
  if (order) return { kind: fromSuccess, prompt: `Task: ${plain(run.input)}`, order };
  const expected = feedback.findLast((item) => item.expected !== undefined)?.expected;
  if (expected !== undefined) {
    return { kind: fromExpected, prompt: `Message: ${plain(run.input)}\nRight answer: ${plain(expected)}`, expected };
  }
  const comments = feedback.flatMap(({ comment }) => comment ?? []);
  if (comments.length > 0) {
    return {
      kind: fromComment,
      prompt: `Question: ${plain(run.input)}\nCorrection: ${plain(comments.join(' '), 1000)}`,
    };
  }
  return errorsIn({ run });
}

export const isLabel = (expected: string): boolean => wordsOf(expected).length <= 4 && expected.length <= 100;

/**
 * Given only a score, a small model makes a lesson up. Given praise, it repeats the praise. A label is worth a lesson
 * even when the agent got it right, since a later lesson about a similar input would otherwise take that input over.
 */
export function hasFactToLearn(input: ReflectorInput): boolean {
  const signal = signalIn(input);
  if (!input.succeeded || input.focus || signal?.order) return signal !== undefined;
  return signal?.expected !== undefined && isLabel(signal.expected) && /\p{L}/u.test(signal.expected);
}

/** Small models write "Pending Card Payment" for `pending_card_payment`. */
function respellLabel(content: string, input: ReflectorInput): string {
  const label = signalIn(input)?.expected?.trim() ?? '';
  // In a number, a sign or a point is no matter of spelling.
  if (!isLabel(label) || !/^\p{L}/u.test(label)) return content;
  const words = label.match(/[\p{L}\p{N}]+/gu) ?? [];
  const loose = new RegExp(`(?<![\\p{L}\\p{N}_])${words.join('[ _-]?')}(?![\\p{L}\\p{N}_])`, 'giu');
  const match = [...content.matchAll(loose)].at(-1);
  if (!match || content.startsWith(label, match.index)) return content;
  return `${content.slice(0, match.index)}${label}${content.slice(match.index + match[0].length)}`;
}

export function mendCompactLesson(content: string, input: ReflectorInput): string {
  const order = signalIn(input)?.order;
  if (!order || !content) return respellLabel(content, input);
  // A small model follows the calls more often if they come first.
  return `${order} That is how to ${content.replace(/^to /i, '').replace(/[\s.:,]$/, '')}.`;
}

export function compactReflectorPrompt(input: ReflectorInput): Prompt {
  const { kind, prompt } = signalIn(input) ?? { kind: fromComment, prompt: '' };
  return { ...kind, prompt, schema: objectOf({ key_insight: text }), maxOutputTokens: 200 };
}

/** A lesson about a label must name that label. Any other may hold no name or number that its signal does not. */
export function checkCompactLesson(content: string, input: ReflectorInput): string | undefined {
  const { expected, prompt = '', order = '' } = signalIn(input) ?? {};
  if (expected === undefined) {
    return addsFacts(profileOf(content), profileOf(`${prompt}\n${order}`))
      ? 'the lesson holds a name or a number that the run does not'
      : undefined;
  }
  const isNamed = !isLabel(expected) || content.toLowerCase().includes(expected.trim().toLowerCase());
  return isNamed ? undefined : 'the lesson does not name the expected output';
}

function addsFacts(lesson: Profile, signal: Profile): boolean {
  const digitsIn = (profile: Profile): string[] => factsOf(profile).numbers.match(/\p{N}+/gu) ?? [];
  // The start of a word is enough, so that "Sundays" may follow from "Sunday".
  const isKnown = (name: string): boolean =>
    wordsOf(name).every((part) => signal.words.some((word) => word.startsWith(part.slice(0, 4))));
  return (
    !factsOf(lesson).identifiers.every(isKnown) || digitsIn(lesson).some((digits) => !digitsIn(signal).includes(digits))
  );
}

const addition = (content: string): WorkedExample => ({
  prompt: `Lesson: ${content}`,
  reply: JSON.stringify({ operations: [{ type: 'add', content }] }),
});

/** A small model can tell a rule from a complaint, but drifts when it rewrites. So the schema admits only copies. */
export function compactCuratorPrompt({ lessons }: PromptInputs['curator']): Prompt {
  const contents = [...new Set(lessons.map(({ reflection }) => reflection.keyInsight))];
  const operation = objectOf({ type: oneOf('add'), content: oneOf(...contents) });
  return {
    system: 'Add each lesson to the playbook, word for word. Leave out one that states no fact or rule. Reply in JSON.',
    examples: [
      addition('The pool opens at 10 am on Sundays.'),
      { prompt: 'Lesson: The answer was not helpful.', reply: JSON.stringify({ operations: [] }) },
      addition("When a mower won't start and smells of fuel, answer tool_repair_request."),
    ],
    prompt: contents.map((content) => `Lesson: ${escapeLine(content)}`).join('\n'),
    schema: objectOf({ operations: { ...listOf(operation), maxItems: contents.length } }),
    maxOutputTokens: 220 * contents.length,
  };
}

export function compactConsolidationPrompt({ lessons }: PromptInputs['consolidation']): Prompt {
  return {
    system: 'Write one rule that covers all of these rules. Keep their answer exactly. Reply in JSON.',
    examples: [
      lesson(
        [
          'Rule: When tomato leaves are turning yellow, answer plant_disease.',
          'Rule: When roses have black spots, answer plant_disease.',
          'Rule: When there is mould on the basil, answer plant_disease.',
        ].join('\n'),
        'When a plant has yellow leaves, spots or mould, answer plant_disease.',
      ),
    ],
    prompt: lessons.map(({ content }) => `Rule: ${plain(content)}`).join('\n'),
    schema: objectOf({ key_insight: text }),
    maxOutputTokens: 200,
  };
}
