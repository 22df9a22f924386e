import { aceMiddleware } from '@ace/ai-sdk';
import { type Ace, createAce, type TrainOptions, type TrainReport, train } from '@ace/core';
import { generateText, Output, wrapLanguageModel } from 'ai';
import type { AppModels } from 'demo-kit';
import { z } from 'zod';
import type { Banking77, Row } from './banking77-data.ts';

/** An ordinary classifier. All that it knows of ACE is the middleware. */
function classifier(models: AppModels, labels: string[]): NonNullable<TrainOptions<Row>['generate']> {
  const instructions = `Classify the message. The categories are: ${labels.join(', ')}.`;
  const output = Output.object({ schema: z.object({ answer: z.enum(labels) }) });
  return async ({ input }, { ace, signal }) => {
    const model = wrapLanguageModel({ model: models.languageModel, middleware: aceMiddleware(ace) });
    const result = await generateText({ model, instructions, prompt: input, output, abortSignal: signal });
    return result.output.answer;
  };
}

function aceFor({ learner, embedder, isLocal }: AppModels): Ace {
  return createAce({
    name: 'banking77',
    model: learner,
    embedder,
    placement: 'user',
    ...(isLocal ? { prompts: 'compact', select: { maxBullets: 1 }, concurrency: 1 } : { select: { maxBullets: 10 } }),
  });
}

export function trainBanking77(
  models: AppModels,
  data: Banking77,
  options: Pick<TrainOptions, 'onProgress'> & { skipTest: boolean },
): Promise<TrainReport<Row>> {
  return train({
    ...options,
    ace: aceFor(models),
    generate: classifier(models, data.labels),
    metric: ({ example, output }) => output === example.expected,
    examples: data.train,
    validation: data.validation,
    test: options.skipTest ? undefined : data.test,
  });
}
