import type { ModelRequest } from '../../model.ts';
import { toolUsesOf } from '../../runs/steps.ts';
import { maxTextLength } from '../../runs/text.ts';
import type { Message, Placement, Step } from '../../runs/types.ts';
import { describeCalls, describeRun, describeTools, maxOutputTokens, part, quote, quotedText } from './describe.ts';
import { objectOf, oneOf, text } from './schema.ts';
import type { Prompt, PromptInputs, RunView, WorkedExample } from './types.ts';

export interface ReplayInput {
  /** With only the steps that have been taken so far. */
  run: RunView;
  recorded: Step[];
  block: string;
  placement: Placement;
}

const toolProtocol = `Reply with one JSON object. To call a tool: {"tool": "its name", "input": "its input as JSON", "answer": ""}. To answer the user: {"tool": "", "input": "", "answer": "your answer"}.`;

const whole = (value: unknown): string => quote(value, maxTextLength);
const paragraphs = (...texts: (string | false | undefined)[]): string => texts.filter(Boolean).join('\n\n');

/** A model takes earlier messages in pairs, so neighbours of one role are joined. */
function pairsOf(history: Message[]): WorkedExample[] {
  const pairs: WorkedExample[] = [];
  for (const { role, text, toolCalls = [] } of history) {
    const last = pairs.at(-1);
    const pair = last && (role === 'assistant' || last.reply === '') ? last : { prompt: '', reply: '' };
    if (pair !== last) pairs.push(pair);
    const side = role === 'user' ? 'prompt' : 'reply';
    pair[side] = paragraphs(pair[side], text, describeCalls(toolCalls, whole).join('\n'));
  }
  return pairs;
}

/** As near to the app's own request as one text call can be. It has a schema only if the agent had tools. */
export function replayRequest({ run, recorded, block, placement }: ReplayInput): Omit<ModelRequest, 'role'> {
  const names = [...new Set([...(run.tools ?? []), ...toolUsesOf(recorded)].map(({ name }) => name))];
  const tools = names.map((name) => run.tools?.find((tool) => tool.name === name) ?? { name });
  const pairs = pairsOf(run.history);
  const unanswered = pairs.at(-1)?.reply === '' ? pairs.pop()?.prompt : undefined;
  return {
    system: paragraphs(
      run.instructions,
      placement === 'system' && block,
      ...part('Tools', names.length > 0 ? [...describeTools(tools, whole), toolProtocol] : []),
    ),
    // Providers refuse an empty message, which a conversation that the agent opened would begin with.
    ...(pairs.length > 0 && { examples: pairs.map(({ prompt, reply }) => ({ prompt: prompt || 'Hello', reply })) }),
    prompt: paragraphs(
      unanswered,
      run.input,
      placement === 'user' && block,
      ...part('Your calls so far', describeCalls(toolUsesOf(run.steps), whole)),
    ),
    ...(names.length > 0 && { schema: objectOf({ tool: oneOf(...names, ''), input: text, answer: text }) }),
  };
}

const trialSystem = `An AI agent has tried a task again. You are told what is known about the right outcome, from its first try. Decide on that point alone whether the new try is right: other faults do not count, nor do style and wording unless the feedback is about them.
- "right": it does what was asked for, or avoids the mistake. If it stopped early, its calls so far show that.
- "wrong": it makes the same mistake, or misses the point in another way. Where you are told a fact, an answer that leaves it out or only hedges is wrong.
- "unclear": it stopped before the point came up, the point lies in the earlier conversation or in calls that it was given, or what you are told does not say what is right.

${quotedText}

Reply with one JSON object: {"comment": "brief", "verdict": "right, wrong or unclear"}`;

const knowledge = {
  expected: 'The right output, in any words',
  approved: 'This output was approved',
  correction: 'The feedback on the first try',
  error: 'A call of the first try failed with this error',
  score: 'The first try got a low score',
};

export function trialPrompt({ run, given, original, standard }: PromptInputs['trial']): Prompt {
  const calls = standard.kind === 'approved' ? describeCalls(toolUsesOf(original.steps), (value) => quote(value)) : [];
  return {
    system: trialSystem,
    examples: [],
    prompt: [
      ...describeRun(run),
      ...part(
        'What the agent was given',
        given > 0 ? [`The first ${given} of the steps' calls, which it did not choose.`] : [],
      ),
      ...part(knowledge[standard.kind], [quote(standard.text)]),
      ...part('The calls that led to it', calls),
      ...part(
        "What the agent's staff have said since, on another run",
        standard.since ? [quote(standard.since), 'Where that changes what is right for this task, it holds.'] : [],
      ),
    ].join('\n\n'),
    schema: objectOf({ comment: text, verdict: oneOf('right', 'wrong', 'unclear') }),
    maxOutputTokens,
  };
}
