import { jsonrepair } from 'jsonrepair';
import { oneLine } from '../shared/print.ts';
import { textOf } from '../shared/text-of.ts';

/** promptfoo's checks, as its CSV files write them. */
const assertion =
  /^(not-)?((is|contains)-(json|sql|xml|html)(:|$)|(equals|i?contains(-any|-all)?|starts-with|regex|fn|eval|javascript|python|grade|llm-rubric|factuality|model-graded-[\w-]+|similar|levenshtein|rouge-n|bleu|file)(\([\d.]+\))?:)/;

/** A list or an object, also where a cell holds it as JSON or as Python prints it. Anything else stays as it is. */
export function structureIn(cell: unknown): unknown {
  if (typeof cell !== 'string' || !/^(\[\s*["'\d[{-].*\]|\{\s*["'].*\})$/s.test(cell)) return cell;
  try {
    return JSON.parse(jsonrepair(cell));
  } catch {
    return cell;
  }
}

export const acceptedAnswers = (expected: unknown): unknown[] => [structureIn(expected)].flat();

/** Why a right answer may not equal this cell. Only the user knows, and says so by naming a metric. */
export function doubtAbout(expected: unknown): string | undefined {
  const [value, shown] = [structureIn(expected), oneLine(textOf(expected), 40)];
  if (Array.isArray(value)) {
    return `${shown} is a list. Pass --metric any if each item is a right answer, or --metric list if the answer needs them all.`;
  }
  if (typeof value === 'object' && value !== null) {
    return `${shown} is an object. Pass --metric exact if the answer is that JSON. In a JSON file, --expected can name the field with the answer, as in outputs.answer.`;
  }
  if (!assertion.test(textOf(value))) return undefined;
  return `"${shown}" is a promptfoo check, which ace does not run. Check answers with --command or --metric judge, or pass --metric exact if it is the answer itself.`;
}
