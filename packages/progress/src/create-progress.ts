import { assertKeys, redactorFor } from '@ace/core/adapter';
import { z } from 'zod';
import { briefing } from './briefing.ts';
import { defineFeature, featureOf, listFeatures, readFeature, removeFeature } from './features.ts';
import { labelSchema, optionsSchema, validate } from './input.ts';
import { Records } from './records.ts';
import { readRecord, update } from './tasks.ts';
import { addTool, readingTools, updateTool, verdictTool, verifyTool } from './tools.ts';
import type { ProgressOptions, ProgressTracker } from './types.ts';
import { history, recordVerdict, refuseFunctionName, verify } from './verdicts.ts';

const workerSchema = z.strictObject({ agent: labelSchema.optional(), newFeatureVerifier: labelSchema.optional() });

/** Opens nothing and caches nothing, so it can be made for each request. Whoever made the store closes it. */
export function createProgress(options: ProgressOptions): ProgressTracker {
  const settings = validate(optionsSchema, options, 'An option of createProgress');
  const functionNames = Object.keys(settings.verifiers);
  // A run can do without a text that the app's function fails on. A note cannot, so the call rejects.
  const redactor = redactorFor(settings.name, { redact: settings.redact ?? undefined }, (error) => {
    throw error;
  });
  // Addresses stay, as in staff's feedback: an agent needs `deploy@host` or `react@18.2.0.patch` to do its task.
  const redact = (text: string): string => redactor(text, { isTrusted: true });
  const records = new Records(settings.store, { name: settings.name, scope: settings.scope }, functionNames, redact);
  const verifiers = new Map(Object.entries(settings.verifiers));
  const verification = { records, verifiers, timeoutMs: settings.verifierTimeoutMs };

  const progress: ProgressTracker = {
    update: (change) => update(records, change),
    get: () => readRecord(records),
    briefing: (request = {}) => briefing(records, request, settings.maxBriefingTokens),
    features: {
      define: (definition) => defineFeature(records, definition, 'app'),
      remove: (id) => removeFeature(records, id),
      get: (id) => readFeature(records, id).then((row) => row && featureOf(row.data)),
      list: () => listFeatures(records),
      async verify(id, given) {
        assertKeys(given, ['signal'], 'An option of verify');
        return verify(verification, id, given?.signal);
      },
      recordVerdict: (id, verdict) => recordVerdict(verification, id, verdict),
      async history(id, given) {
        assertKeys(given, ['limit'], 'An option of history');
        return history(records, id, given?.limit);
      },
    },
    workerTools(given = {}) {
      const { agent, newFeatureVerifier } = validate(workerSchema, given, 'An option of workerTools');
      const tools = [...readingTools(progress), updateTool(progress, agent)];
      if (verifiers.size > 0) tools.push(verifyTool(progress));
      if (newFeatureVerifier)
        tools.push(addTool((added) => defineFeature(records, added, 'agent'), newFeatureVerifier));
      return tools;
    },
    verifierTools(verifier) {
      refuseFunctionName(functionNames, validate(labelSchema, verifier, "The verifier's name"));
      const record: ProgressTracker['features']['recordVerdict'] = async (id, verdict) => {
        refuseFunctionName((await records.head()).data.functionNames ?? [], verifier);
        return recordVerdict(verification, id, verdict);
      };
      return [...readingTools(progress), verdictTool(record, verifier)];
    },
  };
  return progress;
}
