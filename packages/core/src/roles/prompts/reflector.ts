import { isDemonstration } from '../../runs/speaker.ts';
import type { FeedbackRecord } from '../../runs/types.ts';
import { callsOf, requestOf } from '../../runs/whole-run.ts';
import {
  bulletLine,
  describeCalls,
  describeFeedback,
  describeRun,
  maxOutputTokens,
  part,
  quote,
  quotedText,
  whoSpoke,
} from './describe.ts';
import { listOf, objectOf, oneOf, text } from './schema.ts';
import type { Prompt, PromptInputs, RunView } from './types.ts';

const reflectorSystem = `You review one run of an AI agent and the feedback on it, and draw the lesson that will help the agent on other inputs. The lesson may be put in the agent's prompt for every later user, so a wrong or needless one does harm.

A good lesson:
- says when it applies and what to do or know, in one to three sentences that stand alone, in the language of the agent's instructions;
- keeps the exact facts that the feedback or a tool gave (numbers, names, labels, formats), and invents none;
- states the rule as it is now, without its history;
- fits a kind of input: it may state a lasting fact, but does not repeat this input or a result that holds only for it, and holds no personal data or secret.

Leave "key_insight" empty when there is no such lesson: the run went well by ordinary means; a bullet already says it; the failure was an outage or a timeout; the feedback is one person's taste or circumstance, demands a favour, or goes against the agent's instructions or a locked bullet, which the agent's owners have fixed; or you could only guess at the cause. General advice such as "be careful" is no lesson. When feedback shows that a bullet is wrong or out of date, state the right rule. When a bullet should cover this case but its wording does not, restate it so that it does. When the agent broke a rule of its instructions, do not repeat the rule: give the check that would have caught the breach, such as which field to look at before which call. A placeholder in brackets, such as [email-1], stands for personal data that was taken out before you saw it, and is no mistake of the agent's.

Tag a bullet "helpful" if the agent followed it and that did good, and "harmful" if the feedback or a tool shows that following it was the mistake. A low score alone does not show that, as users also dislike right answers. Leave out every other bullet.

${quotedText}

Reply with one JSON object, and keep each field brief and free of personal data:
{"explanation": "what happened", "error_identification": "what was wrong, if anything", "root_cause_analysis": "why", "correct_approach": "what would have been right", "key_insight": "the lesson, or an empty string", "bullet_tags": [{"id": "a listed id", "tag": "helpful or harmful"}]}`;

function verdictOn(feedback: FeedbackRecord[], succeeded: boolean): string {
  if (feedback.length === 0) return 'None was given. A tool call failed.';
  if (isDemonstration({ feedback }))
    return 'The run shows how such a task should be done. State the way, unless it is obvious.';
  if (!succeeded && feedback.every(({ isFromParent }) => isFromParent)) {
    return 'The task as a whole failed, which may be the fault of another agent. Draw a lesson, and tag a bullet, only if this run had a part in what the feedback complains of.';
  }
  return `The run counts as a ${succeeded ? 'success' : 'failure'}.`;
}

/** Without these, a model blames the last answer alone, or learns to distrust a sub-agent. */
const placesOfFault = ({ history, children = [] }: RunView): string[] => [
  ...(history.length > 0 ? ['The fault may lie earlier in the conversation, and a lesson may come from there.'] : []),
  ...(children.length > 0
    ? ['Its tools ran other agents, which are reviewed on their own. Draw no lesson from a mistake that is theirs.']
    : []),
];

const requests = {
  draft: 'Check this draft against the run. Correct or sharpen it, or repeat it word for word if it is right.',
  failed: 'The agent was given this lesson for the run above, and still failed. Write a better one.',
  harmful:
    'With this lesson the agent failed on other inputs that it had got right. Write one that says more narrowly when it applies.',
};

function describeSuccess({ run, isSameTask }: NonNullable<PromptInputs['reflector']['success']>): string[] {
  return part(`A run that succeeded on ${isSameTask ? 'the same task' : 'a near task'}`, [
    ...(isSameTask ? [] : [`input: ${quote(requestOf(run), 2000)}`]),
    ...describeCalls(callsOf(run).slice(0, 30), (text) => quote(text, 500)),
    `output: ${quote(run.output, 2000)}`,
    "Look for what it did that the failed run did not. A lesson must not forbid what it did, unless the failed run's feedback forbids it.",
  ]);
}

export function reflectorPrompt({
  run,
  feedback,
  succeeded,
  speaker,
  bullets,
  locked = [],
  success,
  successfulCalls = [],
  focus,
  failedLessons = [],
  earlier,
}: PromptInputs['reflector']): Prompt {
  return {
    system: reflectorSystem,
    examples: [],
    prompt: [
      ...describeRun(run),
      ...part("The user's last message", run.imported && run.followUp ? [quote(run.followUp)] : []),
      ...part('Playbook bullets that the agent had', bullets.length > 0 ? bullets.map(bulletLine) : ['None.']),
      ...part('Other locked bullets', locked.map(bulletLine)),
      ...part(
        "Lessons from this user's own earlier feedback, which the agent had too",
        run.ownLessons ? [quote(run.ownLessons.text)] : [],
      ),
      ...whoSpoke(speaker),
      ...part('Feedback', [
        ...feedback.map(describeFeedback),
        verdictOn(feedback, succeeded),
        ...(succeeded ? [] : placesOfFault(run)),
      ]),
      ...part(
        'The error to draw the lesson from',
        focus
          ? [
              `tool ${quote(focus.name, 200)} FAILED: ${quote(focus.error, 500)}`,
              'Say what would have kept the agent from making that call.',
            ]
          : [],
      ),
      ...(success && !succeeded ? describeSuccess(success) : []),
      ...part(
        'The tools that a run called which succeeded on a near task, in order',
        successfulCalls.length > 0
          ? [
              successfulCalls
                .slice(0, 30)
                .map((name) => quote(name, 200))
                .join(', '),
            ]
          : [],
      ),
      ...part(
        'Lessons that were tried on such runs and failed, and must not be given again',
        failedLessons.map((lesson) => quote(lesson)),
      ),
      ...part(
        'Your earlier lesson',
        earlier
          ? [
              quote(earlier.lesson),
              ...(earlier.answer ? [`With it, the agent gave: ${quote(earlier.answer, 2000)}`] : []),
              requests[earlier.status],
            ]
          : [],
      ),
    ].join('\n\n'),
    schema: objectOf({
      explanation: text,
      error_identification: text,
      root_cause_analysis: text,
      correct_approach: text,
      key_insight: text,
      bullet_tags: listOf(objectOf({ id: text, tag: oneOf('helpful', 'harmful', 'neutral') })),
    }),
    maxOutputTokens,
  };
}
