import type { JsonSchema } from '../../model.ts';
import { defaultSection, render } from '../../playbook/render.ts';
import { escapeLine } from '../../playbook/text.ts';
import { maxOutputTokens, part } from './describe.ts';
import { listOf, objectOf, oneOf, text } from './schema.ts';
import type { Prompt, PromptInputs } from './types.ts';

type GeneratorInput = PromptInputs['generator'];

const generatorSystem = `Do the task below. A playbook of lessons from earlier feedback may come with it: use the lessons that apply and ignore the rest.

Reply with one JSON object:
{"explanation": "briefly, why the answer is right", "bullet_ids": ["ids of the lessons you relied on"], "final_answer": "the answer alone, in the form that the task asks for"}`;

const answerOf = ({ choices }: GeneratorInput): JsonSchema => (choices ? oneOf(...choices) : text);

function layOut(
  { input, instructions, choices, placement }: GeneratorInput,
  { opening, playbook }: { opening: string[]; playbook: string[] },
): Pick<Prompt, 'system' | 'examples' | 'prompt'> {
  const answers = choices ? [`The answer is one of: ${choices.map(escapeLine).join(', ')}.`] : [];
  return {
    system: [opening, instructions ?? [], answers, placement === 'system' ? playbook : []].flat().join('\n\n'),
    examples: [],
    prompt: [input, ...(placement === 'user' ? playbook : [])].join('\n\n'),
  };
}

export function generatorPrompt(input: GeneratorInput): Prompt {
  const lines = input.bullets.map((bullet) => `[${bullet.id}] ${escapeLine(bullet.content)}`);
  const prompt = layOut(input, { opening: [generatorSystem], playbook: part('Playbook', lines) });
  const lesson = part('Lesson from an earlier try', input.lesson ? [escapeLine(input.lesson)] : []);
  return {
    ...prompt,
    prompt: [prompt.prompt, ...lesson].join('\n\n'),
    schema: objectOf({ explanation: text, bullet_ids: listOf(text), final_answer: answerOf(input) }),
    maxOutputTokens,
  };
}

/** A small model does worse when it reasons first, and recites ids. It gets the block that an adapter would send. */
export function compactGeneratorPrompt(input: GeneratorInput): Prompt {
  const lessons = input.lesson ? [{ section: defaultSection, content: input.lesson }] : [];
  const block = render([...input.bullets, ...lessons], input.isAside);
  return {
    ...layOut(input, { opening: ['Do the task. Reply in JSON.'], playbook: block ? [block] : [] }),
    schema: objectOf({ final_answer: answerOf(input) }),
    maxOutputTokens: 400,
  };
}
