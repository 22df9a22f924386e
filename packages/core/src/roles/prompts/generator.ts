import { escapeLine } from '../../playbook/text.ts';
import { maxOutputTokens, part } from './describe.ts';
import { listOf, objectOf, text } from './schema.ts';
import type { Prompt, PromptInputs } from './types.ts';

const generatorSystem = `Do the task below. A playbook of lessons from earlier feedback may come with it: use the lessons that apply and ignore the rest.

Reply with one JSON object:
{"reasoning": "your working", "bullet_ids": ["ids of the lessons you relied on"], "final_answer": "the answer alone, in the form that the task asks for"}`;

export function generatorPrompt({ input, instructions, bullets, lesson }: PromptInputs['generator']): Prompt {
  const playbook = part(
    'Playbook',
    bullets.map((bullet) => `[${bullet.id}] ${escapeLine(bullet.content)}`),
  );
  return {
    system: [generatorSystem, instructions ?? [], playbook].flat().join('\n\n'),
    examples: [],
    prompt: [input, ...part('Lesson from an earlier try', lesson ? [escapeLine(lesson)] : [])].join('\n\n'),
    schema: objectOf({ reasoning: text, bullet_ids: listOf(text), final_answer: text }),
    maxOutputTokens,
  };
}
