import * as z from 'zod/mini';
import { nameSchema } from '../playbook/scope.ts';
import { wordingOf } from '../playbook/text.ts';
import { validate } from '../validate.ts';
import { toText } from './text.ts';
import type { FeedbackRecord, RunRecord } from './types.ts';
import { hasToolError } from './whole-run.ts';

export const maxCommentLength = 8000;

const text = z.string().check(z.maxLength(maxCommentLength));
const scoreMessage = 'must be a number from 0 to 1';

const feedbackSchema = z
  .strictObject({
    score: z.optional(z.number(scoreMessage).check(z.minimum(0, scoreMessage), z.maximum(1, scoreMessage))),
    comment: z.optional(
      z.pipe(
        text.check(z.trim()),
        z.transform((comment) => comment || undefined),
      ),
    ),
    expected: z.optional(
      z.pipe(
        z.pipe(
          z.unknown(),
          z.transform((value) => (value === undefined ? value : toText(value, Number.POSITIVE_INFINITY))),
        ),
        z.optional(text),
      ),
    ),
    source: z._default(nameSchema, 'user'),
    trusted: z.optional(z.boolean()),
  })
  .check(
    z.refine(
      ({ score, comment, expected }) => score !== undefined || comment !== undefined || expected !== undefined,
      'It needs a score, a comment or an expected output',
    ),
  );

export function parseFeedback(feedback: unknown): FeedbackRecord {
  return { ...validate(feedbackSchema, feedback, 'The feedback'), createdAt: new Date().toISOString() };
}

/** The mean over its sources. A tool error or a bare comment is a signal, but no score. */
export function scoreOf({ feedback }: Pick<RunRecord, 'feedback'>): number | undefined {
  const scores = feedback.flatMap(({ score, isFromParent }) => (isFromParent ? [] : (score ?? [])));
  return scores.length === 0 ? undefined : scores.reduce((sum, score) => sum + score) / scores.length;
}

const unquoted = (answer: string): string => /^["'`“]([^"`”]+)["'`”]$/.exec(answer.trim())?.[1] ?? answer;
/** An article counts, since it may be just what was asked for. */
export const isSameAnswer = (a: string, b: string): boolean => wordingOf(unquoted(a)) === wordingOf(unquoted(b));

/** One dissatisfied source is enough to make a failure. Without feedback, only a tool error brings a run here. */
export function hasSucceeded({ feedback, output }: Pick<RunRecord, 'feedback' | 'output'>, passScore: number): boolean {
  const approves = ({ score, comment, expected }: FeedbackRecord): boolean => {
    if (score !== undefined) return score >= passScore;
    return comment === undefined && expected !== undefined && isSameAnswer(expected, output ?? '');
  };
  return feedback.length > 0 && feedback.every(approves);
}

/** A success in which nothing went wrong on the way and on which no person remarked. These are only sampled. */
export function isPlainSuccess(run: RunRecord, passScore: number): boolean {
  const hasRemark = run.feedback.some(
    ({ comment, source }) => comment && !/^(?:parent:)*(?:metric|judge)(?::|$)/.test(source),
  );
  return hasSucceeded(run, passScore) && !hasRemark && !hasToolError(run);
}
