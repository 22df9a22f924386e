import { describeRun, maxOutputTokens, part, quote, quotedText } from './describe.ts';
import { objectOf, text } from './schema.ts';
import type { Prompt, PromptInputs } from './types.ts';

const judgeSystem = `You judge one run of an AI agent. Go by what the run itself shows: whether the output answers the input, follows the instructions, and agrees with the tools' results. Do not mark down a claim only because you cannot check it. Where an expected output is given, the output is right if it says the same, in any words.

${quotedText}

Reply with one JSON object:
{"comment": "what is wrong, or an empty string", "score": a number from 0 (wrong) to 1 (right)}`;

export function judgePrompt({ run, expected }: PromptInputs['judge']): Prompt {
  return {
    system: judgeSystem,
    examples: [],
    prompt: [...describeRun(run), ...part('Expected output', expected === undefined ? [] : [quote(expected)])].join(
      '\n\n',
    ),
    schema: objectOf({ comment: text, score: { type: 'number' } }),
    maxOutputTokens,
  };
}

const followUpSystem = `You read an AI agent's answer and the user's next message. Decide whether that message says that the answer was wrong or was not what was asked for. Thanks, a new question, more detail, a change of mind, and dislike of a right answer are not corrections.

${quotedText}

Reply with one JSON object: {"is_correction": true or false}`;

export function followUpPrompt({ run, followUp }: PromptInputs['followUp']): Prompt {
  return {
    system: followUpSystem,
    examples: [],
    prompt: [
      ...part('Input', [quote(run.input, 2000)]),
      ...part('Answer', [quote(run.output, 2000)]),
      ...part("The user's next message", [quote(followUp, 2000)]),
    ].join('\n\n'),
    schema: objectOf({ is_correction: { type: 'boolean' } }),
    maxOutputTokens,
  };
}
