import { z } from 'zod';
import { bullet, change, count, name, revision, scope, time, vote } from './playbook-schemas.ts';

const text = z.string().optional();
const toolUse = z.object({
  name: z.string(),
  input: z.unknown().optional(),
  output: z.unknown().optional(),
  error: text,
  isDeclined: z.boolean().optional().describe('A person refused the call. `output` holds their reason.'),
});
const message = z.object({
  role: z.enum(['user', 'assistant']),
  text: z.string(),
  toolCalls: z.array(toolUse).optional(),
});
const tool = z.object({
  name: z.string(),
  description: text,
  parameters: z.unknown().optional().describe('The JSON Schema of its input.'),
});

export const outcome = z.enum(['completed', 'cut-off', 'waiting', 'aborted', 'failed', 'abandoned']);
export const learningStatus = z.enum(['none', 'pending', 'learned', 'skipped', 'failed']);

const toolCall = z.object({ id: text, name: z.string(), input: z.unknown().optional() });
export const modelStep = z.object({
  type: z.literal('model'),
  id: text,
  text,
  toolCalls: z.array(toolCall).optional(),
});
export const toolStep = z.object({ type: z.literal('tool'), id: text, ...toolUse.shape });

const newMessage = message.extend({ toolCalls: z.array(toolUse.strict()).optional() }).strict();
const newModelStep = modelStep.extend({ toolCalls: z.array(toolCall.strict()).optional() }).strict();

export const runStart = z.strictObject({
  input: z.string().describe("The user's latest message."),
  history: z.array(newMessage).optional(),
  instructions: text.describe("The agent's own system text."),
  tools: z.array(tool.strict()).optional(),
  userId: name.optional(),
  conversationId: name.optional(),
});

export const runEnd = z.strictObject({
  output: z.unknown().optional(),
  outcome: outcome.default('completed'),
  steps: z
    .array(z.discriminatedUnion('type', [newModelStep, toolStep.strict()]))
    .max(1000)
    .default([]),
});

export const newFeedback = z.strictObject({
  score: z.number().min(0).max(1).optional().describe('From 0 to 1, higher is better.'),
  comment: z.string().max(8000).optional(),
  expected: z.unknown().optional().describe('The answer that would have been right.'),
  source: name.optional().describe('What one source gives on a run merges. The default is `user`.'),
  trusted: z
    .boolean()
    .optional()
    .describe("An admin key's feedback is trusted, unless this is false. Any other key is refused `true`."),
});

export const withdrawal = newFeedback.pick({ source: true, trusted: true }).extend({
  userId: name.optional().describe('The `userId` that the feedback is listed with. Needs an admin key.'),
});

export const feedbackOutcome = z.enum(['pending', 'learned', 'waiting', 'refused', 'withdrawn', 'unmatched']);

const taughtLessons = z
  .array(
    z.object({
      id: z.string(),
      kind: z.enum(['lesson', 'proposal']),
      state: z
        .enum(['live', 'retired', 'erased', 'own', 'waiting', 'rejected'])
        .describe("Where it stands now. `own` is a proposal that is sent to the run's user meanwhile."),
      content: text.describe("Absent once it is erased, or retired in a scope above the run's."),
    }),
  )
  .describe('The lessons that the run taught, and the proposals as which they wait.');

export const resultKind = z
  .enum(['none', 'pending', 'learned', 'waiting', 'refused', 'no-lesson', 'skipped', 'failed'])
  .describe('`none`: no signal yet. `refused`: a lesson was drawn, but not kept. `no-lesson`: none was drawn.');

export const feedback = z.object({
  score: z.number().optional(),
  comment: text,
  expected: text,
  source: z.string(),
  trusted: z.boolean().optional(),
  userId: text.describe('Whose word it is, where the run named no user.'),
  isFromParent: z.boolean().optional().describe('It was given on a run further up, and is withdrawn there.'),
  outcome: feedbackOutcome,
  reason: z.string().describe('Why it has that outcome.'),
  lessons: taughtLessons,
  createdAt: time,
  withdrawnAt: time.optional(),
});

export const listedFeedback = feedback.extend({ runId: z.string(), scope });

export const reflection = z.object({
  reasoning: text,
  errorIdentification: text,
  rootCauseAnalysis: text,
  correctApproach: text,
  keyInsight: z.string(),
  bulletTags: z.array(z.object({ id: z.string(), tag: z.enum(['helpful', 'harmful']) })),
});

const trials = z
  .array(
    z.object({
      content: z.string(),
      verdict: z.enum(['passed', 'failed', 'untried']),
      reason: z.string(),
      before: text.describe("The run's answer without the lesson."),
      after: text.describe("The run's answer with it."),
    }),
  )
  .optional()
  .describe('The lessons that were drawn from the run and tried, in order.');

const runSummary = z.object({
  id: z.string(),
  scope,
  userId: text,
  conversationId: text,
  input: text.describe('Absent while only feedback has arrived.'),
  output: text,
  outcome: outcome.optional(),
  holdout: z.object({ isHeldOut: z.boolean() }).optional(),
  feedback: z.array(feedback),
  learning: z.object({ status: learningStatus, reason: text, attempts: count }),
  result: z.object({ kind: resultKind, reason: z.string(), lessons: taughtLessons }).describe('What came of it.'),
  createdAt: time,
  updatedAt: time,
});

const sentText = z.object({ text: z.string(), bulletIds: z.array(z.string()) });

const relative = z.object({
  name: z.string().describe("Its playbook's."),
  scope,
  runId: z.string(),
  run: runSummary
    .pick({ input: true, output: true, outcome: true, result: true })
    .optional()
    .describe('Present if it is a run of this playbook that is still stored.'),
});

const match = z.object({
  source: z.enum(['input', 'output', 'feedback', 'history']).describe('`history` is an earlier turn.'),
  parts: z.array(z.object({ text: z.string(), isMatch: z.boolean() })),
});

export const listedRun = runSummary.extend({
  matches: z.array(match).optional().describe('Excerpts of what `query` found.'),
});

export const run = runSummary.extend({
  instructions: text,
  tools: z.array(tool).optional(),
  history: z.array(message),
  parent: relative.optional().describe('The run whose tool made this one, if the key covers its scope.'),
  children: z.array(relative).describe("The latest 50 runs that its tools made, in the key's scopes."),
  repliesTo: text.describe('With `followUps`: the run whose answer its input replies to.'),
  followUpFrom: z.object({ runId: z.string() }).optional().describe('The run that began with `followUp`.'),
  replaces: text.describe('The run whose answer this one was made to replace.'),
  block: sentText.optional(),
  ownLessons: sentText.optional().describe("Its user's own lessons, which it was sent after the block."),
  serving: z
    .object({
      keptFrom: text.describe('The run whose block it had to repeat.'),
      selection: z
        .object({ isByWords: z.boolean().optional().describe('The embedder failed or was late.') })
        .optional()
        .describe('Present if `select` chose its lessons.'),
    })
    .optional(),
  steps: z.array(z.discriminatedUnion('type', [modelStep, toolStep])),
  followUp: text,
  withdrawnFeedback: z.array(feedback).optional(),
  reflection: reflection.optional(),
  trials,
});

const sourceRun = z.object({
  input: text,
  output: text,
  toolErrors: z.array(z.object({ name: z.string(), error: z.string() })),
  feedback: z.array(feedback),
  reflection: reflection.optional(),
  trials,
  createdAt: time,
});

export const story = z.object({
  bullet,
  sources: z.array(
    z.object({
      type: z.enum(['run', 'proposed']),
      runId: z.string().describe('That of a proposed lesson starts with `proposed:`, and names no run.'),
      run: sourceRun.nullable().describe('Null unless it is a run that is still stored here.'),
    }),
  ),
  changes: z.array(
    change.extend(
      revision.pick({
        scope: true,
        revision: true,
        source: true,
        by: true,
        approval: true,
        undid: true,
        createdAt: true,
      }).shape,
    ),
  ),
  votes: z.array(vote),
});
