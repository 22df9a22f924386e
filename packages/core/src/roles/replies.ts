import type { Reflection } from '../runs/types.ts';
import { findJson, isObject, type JsonObject, withPlainKeys } from './find-json.ts';

/** Why a reply cannot be used. The message is also what the model is told when it is asked again. */
export class UnreadableReply extends Error {
  readonly isCutOff: boolean;

  constructor(message: string, isCutOff = false) {
    super(message);
    this.isCutOff = isCutOff;
  }
}

export const cutOff = (): UnreadableReply => new UnreadableReply('it was cut off', true);

function objectIn(reply: string, fields: string[]): JsonObject {
  const object = findJson(reply, fields);
  if (object === 'cut-off') throw cutOff();
  if (!object) throw new UnreadableReply(`it holds no JSON object with "${fields[0]}"`);
  return object;
}

/** Valid JSON reads `\frac` as a form feed and "rac". It is never repaired, so the model is asked again. */
function assertEscaped(text: unknown): void {
  if (typeof text !== 'string' || !/[\b\f][a-z]{2}|\t(?:imes\b|heta\b|ext[a-z]{0,4}\{)|\right/.test(text)) return;
  throw new UnreadableReply('a backslash in a text must be doubled');
}

/** A model that is held to a schema ends the string where it meant to open a quotation, and the JSON is valid. */
function assertWhole(lesson: unknown): void {
  assertEscaped(lesson);
  if (typeof lesson !== 'string') return;
  const stopsBeforeQuote = /(?:[\p{L}\p{N},:=] |[\p{L}\p{N}_][=([]| [([])$/u.test(lesson.slice(-4));
  const stopsInQuote =
    /(?:^|[\s(=])"[\p{L}\p{N}](?:[^"]*[^"\p{Term}])?$/u.test(lesson) && lesson.split('"').length % 2 === 0;
  if (stopsBeforeQuote || stopsInQuote) throw new UnreadableReply('a text broke off at a ", which must be written \\"');
}

/** As at the inches of `a 27" screen`, where only the text that the lesson was drawn from shows that there is more. */
export function breakIn(lesson: string, sources: string[]): string | undefined {
  const lastWord = /[\p{L}\p{N}]+$/u.exec(lesson.slice(-40))?.[0];
  // Each second part lies outside quotations, and all but the last end at a quote.
  const endsThere = (source: string): boolean =>
    source
      .split('"')
      .slice(0, -1)
      .some((part, at) => at % 2 === 0 && part.endsWith(` ${lastWord}`));
  const opensJson = /[[{]$/.test(lesson);
  return opensJson || (lastWord && sources.some(endsThere)) ? 'it broke off at a quotation mark' : undefined;
}

function textOf(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value.join(' ').trim();
  return typeof value === 'string' ? value.trim() : JSON.stringify(value);
}

/** Claude may refuse a request for a field named `reasoning`. That is the paper's name, which other prompts use. */
const explanationIn = (object: JsonObject): string | undefined => textOf(object.explanation ?? object.reasoning);

const listOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());
const wordOf = (value: unknown): string => String(value).trim().toLowerCase();
const idOf = (value: unknown): string => /[^\s[\]()]+/.exec(wordOf(value))?.[0] ?? '';

export function readReflection(reply: string): Reflection {
  const object = objectIn(reply, ['key_insight', 'bullet_tags']);
  const isMap = isObject(object.bullet_tags) && !('id' in object.bullet_tags);
  const tags: JsonObject[] = isMap
    ? Object.entries(object.bullet_tags as JsonObject).map(([id, tag]) => ({ id, tag }))
    : listOf(object.bullet_tags).filter(isObject).map(withPlainKeys);
  assertWhole(object.key_insight);
  const keyInsight = textOf(object.key_insight) ?? '';
  return {
    reasoning: explanationIn(object),
    errorIdentification: textOf(object.error_identification),
    rootCauseAnalysis: textOf(object.root_cause_analysis),
    correctApproach: textOf(object.correct_approach),
    keyInsight: /^(?:none|n\/a|null)\.?$/i.test(keyInsight) ? '' : keyInsight,
    bulletTags: tags.flatMap((item) => {
      const tag = wordOf(item.tag);
      return tag === 'helpful' || tag === 'harmful' ? { id: idOf(item.id ?? item.bullet_id), tag } : [];
    }),
  };
}

const typeNames = new Map([
  ['remove', 'retire'],
  ['delete', 'retire'],
  ['merge', 'combine'],
  ['edit', 'update'],
  ['modify', 'update'],
]);
const curatorTypes = ['add', 'update', 'combine', 'retire', 'keep', 'repeat'];

export interface ProposedOperation {
  /** Left for the merge to validate, so that a bad one is reported and the others still apply. */
  operation: unknown;
  /** The numbers, from 1, of the lessons that it came from. */
  lessons: number[];
}

export function readCuration(reply: string): ProposedOperation[] {
  const { operations } = objectIn(reply, ['operations']);
  if (typeof operations !== 'object') throw new UnreadableReply('"operations" is not a list');
  return listOf(operations).map((item) => {
    if (!isObject(item)) return { operation: item, lessons: [] };
    const fields = withPlainKeys(item);
    assertWhole(fields.content);
    const type = typeNames.get(wordOf(fields.type)) ?? wordOf(fields.type);
    const id = fields.id ?? fields.bullet_id;
    const ids = fields.ids ?? fields.bullet_ids ?? fields.source_ids;
    // Only these fields pass: a model can neither lock a bullet, nor vote for it, nor restore it.
    const operation = {
      type: curatorTypes.includes(type) ? type : `${type} (not open to the Curator)`,
      ...(id !== undefined && type !== 'add' && { id: idOf(id) }),
      ...(ids !== undefined && { ids: listOf(ids).map(idOf) }),
      ...(!!fields.section && { section: fields.section }),
      ...(fields.content !== undefined && { content: fields.content }),
      ...(!!fields.reason && { reason: fields.reason }),
      ...(!!fields.superseded_by && { supersededBy: idOf(fields.superseded_by) }),
    };
    return { operation, lessons: listOf(fields.lessons).map(Number).filter(Number.isInteger) };
  });
}

/** A lesson is not held up for this answer, so one that cannot be read names none. */
export function readRepeats(reply: string): number[] {
  const object = findJson(reply, ['repeats']);
  return typeof object === 'object' ? listOf(object.repeats).map(Number).filter(Number.isInteger) : [];
}

export interface Generation {
  reasoning: string | undefined;
  bulletIds: string[];
  finalAnswer: string;
}

export function readGeneration(reply: string): Generation {
  const object = findJson(reply, ['final_answer']);
  if (object === 'cut-off') throw cutOff();
  if (object?.final_answer !== undefined) {
    const answer = object.final_answer;
    assertEscaped(answer);
    const finalAnswer = typeof answer === 'string' ? answer.trim() : JSON.stringify(answer);
    return { reasoning: explanationIn(object), bulletIds: listOf(object.bullet_ids).map(idOf), finalAnswer };
  }
  // Reasoning models often answer in prose, and still say where the answer is.
  const marked = reply.includes('"final_answer"') ? undefined : markedAnswerIn(reply);
  if (!marked) throw new UnreadableReply('it holds no JSON object with "final_answer"');
  return { reasoning: reply.trim(), bulletIds: [], finalAnswer: marked };
}

function markedAnswerIn(reply: string): string | undefined {
  const boxed = [...reply.matchAll(/\\boxed\{([^{}]+)\}/g)].at(-1)?.[1];
  const labelled = [...reply.matchAll(/^[#* ]{0,8}(?:final[ _])?answer[* ]{0,4}:[*\s]{0,8}(.+)$/gim)].at(-1)?.[1];
  return (boxed ?? labelled)?.replaceAll('**', '').trim();
}

export function readJudgement(reply: string): { score: number; comment: string | undefined } {
  const object = objectIn(reply, ['score']);
  const score = object.score === '' ? Number.NaN : Number(object.score);
  if (!(score >= 0 && score <= 1)) throw new UnreadableReply('"score" is not a number from 0 to 1');
  return { score, comment: textOf(object.comment) || undefined };
}

export function readVerdict(reply: string): boolean | undefined {
  const verdict = wordOf(Object(findJson(reply, ['verdict'])).verdict);
  return verdict === 'right' || verdict === 'wrong' ? verdict === 'right' : undefined;
}

export type Replayed = { answer: string } | { name: string; input: string };

/** A test's model that gives every role the same reply has not answered the run. */
export function readReplay(reply: string, hasTools: boolean): Replayed | undefined {
  if (reply.trim() === '' || typeof findJson(reply, ['key_insight', 'operations']) === 'object') return undefined;
  const object = hasTools ? findJson(reply, ['tool', 'answer']) : undefined;
  if (object === 'cut-off') return undefined;
  if (!object) return { answer: reply.trim() };
  const [name, answer] = [textOf(object.tool ?? undefined), textOf(object.answer ?? undefined)];
  if (name) return { name, input: textOf(object.input) ?? '' };
  return answer ? { answer } : undefined;
}

export function readFollowUp(reply: string): boolean {
  const verdict = wordOf(objectIn(reply, ['is_correction']).is_correction);
  if (verdict !== 'true' && verdict !== 'false') throw new UnreadableReply('"is_correction" is not true or false');
  return verdict === 'true';
}
