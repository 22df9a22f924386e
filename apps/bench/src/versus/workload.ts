import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readPlaybook } from '@ace/core/formats';
import { type Random, seededRandom } from '../random.ts';

export interface Lesson {
  section: string;
  content: string;
}

export interface Sample {
  /** It starts with `Case <number>:`, by which the server knows what to reply. */
  input: string;
  expected: string;
}

/** What the scripted agent says, unless it has been sent the lesson of the case. */
export const scriptedAnswer = 'right';
export const taughtAnswer = (number: number): string => `answer_${number}`;

const pick = <Item>(items: readonly Item[], random: Random): Item => items[Math.floor(random() * items.length)] as Item;

/** Stands in for the AppWorld bullets: as many, about as long, and with some words as common as "the". */
function madeUpBullets(): Lesson[] {
  const random = seededRandom('bullets');
  const word = (): string =>
    [...String(Math.floor(3000 ** random()))]
      .map((digit) => 'ba ke li mo su ta re pi go vu'.split(' ')[+digit])
      .join('');
  return Array.from({ length: 318 }, (_, index) => ({
    section: `Section ${Math.floor(index / 53)}`,
    content: `${Array.from({ length: 20 + random() * 80 }, word).join(' ')}.`,
  }));
}

/** The playbook that both libraries start from, and any amount of seeded text in its words. */
export class Workload {
  readonly bullets: readonly Lesson[];
  readonly #words: string[];

  constructor(dataFolder: string | undefined) {
    const path = dataFolder && join(dataFolder, 'playbooks/appworld_offline_trained_no_gt_playbook.txt');
    this.bullets = path
      ? readPlaybook(readFileSync(path, 'utf8')).file.bullets.map(({ section = '', content }) => ({ section, content }))
      : madeUpBullets();
    this.#words = this.bullets.flatMap(({ content }) => content.split(/\s+/)).filter((word) => /^[a-z]+$/.test(word));
  }

  text(seed: string, length: number): string {
    const random = seededRandom(seed);
    const words: string[] = [];
    for (let used = 0; used < length; used += (words.at(-1)?.length ?? 0) + 1) words.push(pick(this.#words, random));
    return `${words.join(' ')}.`;
  }

  /** Each has the length and the section of one of the bullets, in turn. */
  lookalikes(count: number): Lesson[] {
    return Array.from({ length: count }, (_, index) => {
      const { section, content } = this.bullets[index % this.bullets.length] as Lesson;
      return { section, content: this.text(`bullet ${index}`, content.length) };
    });
  }

  /** What the scripted Reflector draws from a case. */
  lesson(number: number): Lesson {
    const { section, content } = pick(this.bullets, seededRandom(`like ${number}`));
    return { section, content: this.text(`lesson ${number}`, content.length) };
  }

  samples(count: number, { first = 1, failEvery = 1 } = {}): Sample[] {
    return Array.from({ length: count }, (_, index) => ({
      input: `Case ${first + index}: ${this.text(`input ${first + index}`, 200)}`,
      expected: index % failEvery === 0 ? taughtAnswer(first + index) : scriptedAnswer,
    }));
  }
}
