import { z } from 'zod';
import { describeFeature, quote } from './describe.ts';
import { unknownFeature } from './features.ts';
import { limits, sections, statuses, validate } from './input.ts';
import type { Feature, FeatureDefinition, ProgressTool, ProgressTracker } from './types.ts';

/**
 * OpenAI's strict mode wants every field listed as required, with null for none, while other models leave such
 * fields out. So the JSON Schema requires them and the parser does not. Limits are checked further in, since
 * providers differ on the keywords that they accept.
 */
function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape).meta({ required: Object.keys(shape) });
}

function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (input: z.infer<z.ZodObject<Shape, z.core.$strict>>, signal: AbortSignal | undefined) => Promise<string>,
): ProgressTool {
  const schema = fields(shape);
  return {
    name,
    description,
    schema,
    execute: async (input, options) => run(validate(schema, input, 'The input'), options?.signal),
  };
}

const feature = z.string().describe('The id of the feature.');

export function readingTools({ briefing, features }: ProgressTracker): ProgressTool[] {
  return [
    tool(
      'get_briefing',
      'Read where the work stands. Call it first in a new context. To read what it left out or cut short, give the section and skip.',
      { section: z.enum(sections).nullish().describe('Null for the whole briefing.'), skip: z.number().nullish() },
      (input) => briefing(input),
    ),
    tool(
      'get_feature',
      "Read a feature's test steps, who verifies each, and why any failed.",
      { feature },
      async ({ feature: id }) => {
        const found = await features.get(id);
        if (!found) throw unknownFeature(id);
        return describeFeature(found, await features.history(id, { limit: 100 }));
      },
    ),
  ];
}

export function updateTool({ update }: ProgressTracker, agent: string | undefined): ProgressTool {
  const task = fields({
    id: z.number().nullish().describe('The number of an open task, or null for a new task.'),
    text: z.string().nullish().describe(`At most ${limits.text} characters. Null keeps the text.`),
    status: z.enum(statuses),
    reason: z.string().nullish().describe(`Why it is blocked, or a note. At most ${limits.reason} characters.`),
    feature: z.string().nullish().describe('The id of a feature that must be verified before this is completed.'),
  });
  return tool(
    'update_progress',
    'Save progress for whoever continues without your context. Call it as you start, finish or get stuck on a task. Send only what changed. It cannot complete a feature: only verifiers do.',
    {
      summary: z
        .string()
        .nullish()
        .describe(`Replaces the summary; null keeps it. At most ${limits.summary} characters.`),
      tasks: z.array(task).nullish().describe(`At most ${limits.tasksPerChange}.`),
    },
    async (input) => {
      const tasks = await update({ ...input, agent });
      return ['Saved.', ...tasks.map(({ id, status, text }) => `Task ${id} is ${status}: ${quote(text, 80)}`)].join(
        '\n',
      );
    },
  );
}

export function verifyTool({ features }: ProgressTracker): ProgressTool {
  return tool(
    'verify_feature',
    "Run a feature's automatic checks and record their results. A feature is complete only once every step has passed. Steps that wait for another verifier are not run.",
    { feature },
    async (input, signal) => describeFeature(await features.verify(input.feature, { signal })),
  );
}

export function addTool(add: (definition: FeatureDefinition) => Promise<Feature>, verifier: string): ProgressTool {
  return tool(
    'add_feature',
    'Add a feature with the test steps that would prove it. You cannot change or remove it afterwards.',
    {
      id: z.string().describe('A short id such as "password-reset".'),
      description: z.string().describe(`At most ${limits.text} characters.`),
      steps: z.array(z.string()).describe(`1 to ${limits.steps} steps, each of at most ${limits.text} characters.`),
    },
    async (input) => describeFeature(await add({ ...input, verifier })),
  );
}

export function verdictTool(record: ProgressTracker['features']['recordVerdict'], verifier: string): ProgressTool {
  return tool(
    'record_verdict',
    `You are the verifier ${verifier}. Record the result of one of your steps, after carrying it out yourself.`,
    {
      feature,
      revision: z.number().describe('The revision that get_feature gave.'),
      step: z.number().describe('The number of the step, from 1.'),
      passed: z.boolean(),
      reason: z.string().nullish().describe(`What you saw. Needed for a failure. At most ${limits.reason} characters.`),
    },
    async ({ feature: id, ...verdict }) => describeFeature(await record(id, { ...verdict, verifier })),
  );
}
