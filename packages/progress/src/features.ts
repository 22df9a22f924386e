import { AceError } from '@ace/core';
import { definitionSchema, labelSchema, limits, validate } from './input.ts';
import type { Records, Row, StoredFeature } from './records.ts';
import type { Feature, FeatureDefinition, FeatureStep } from './types.ts';

/** The status is never stored, so nothing but verdicts can set it. */
export function featureOf({ id, description, revision, origin, steps }: StoredFeature): Feature {
  const isComplete = steps.every(({ verdict }) => verdict?.passed);
  const isFailing = steps.some(({ verdict }) => verdict?.passed === false);
  const status = isComplete ? 'complete' : isFailing ? 'failing' : 'unverified';
  return { id, description, revision, status, origin, steps };
}

export const verdictPrefix = ({ firstRevision }: StoredFeature): string => `${firstRevision}/`;

export const unknownFeature = (id: string): AceError =>
  new AceError('not-found', `There is no feature ${id}. The briefing lists the ids.`);

export async function readFeature(records: Records, id: string): Promise<Row<StoredFeature> | undefined> {
  return records.read('feature', validate(labelSchema, id, 'The feature id'));
}

export async function requireFeature(records: Records, id: string): Promise<Row<StoredFeature>> {
  const row = await readFeature(records, id);
  if (!row) throw unknownFeature(id);
  return row;
}

export async function listFeatures(records: Records): Promise<Feature[]> {
  const stored = (await records.list('feature')).map(({ data }) => data);
  return stored.sort((a, b) => a.firstRevision - b.firstRevision).map(featureOf);
}

const isSame = (a: FeatureStep, b: FeatureStep | undefined): boolean => a.text === b?.text && a.verifier === b.verifier;

export async function defineFeature(
  records: Records,
  definition: FeatureDefinition,
  origin: Feature['origin'],
): Promise<Feature> {
  const { id, verifier, ...given } = validate(definitionSchema, definition, 'The feature');
  // The app's steps may be commands, which a verifier runs to the letter.
  const kept = (text: string): string => (origin === 'agent' ? records.redact(text) : text);
  const description = kept(given.description);
  const steps = given.steps.map((step) => ({ text: kept(step.text), verifier: step.verifier ?? verifier }));
  return records.transact(async ({ head, put }) => {
    const { version = 0, data: old } = (await records.read('feature', id)) ?? {};
    const hasSameSteps = old?.steps.length === steps.length && steps.every((step, at) => isSame(step, old.steps[at]));
    if (old && origin === 'agent') {
      if (hasSameSteps && old.description === description) return featureOf(old);
      throw new AceError('invalid-input', `Feature ${id} exists, and only the app can change it. Use another id.`);
    }
    if (!old && ++head.counts.features > limits.features) {
      throw new AceError('limit-exceeded', `The list is full: it holds at most ${limits.features} features.`);
    }
    const revision = hasSameSteps ? old.revision : ++head.lastRevision;
    const feature: StoredFeature = {
      ...(old ?? { id, firstRevision: revision, verdictCount: 0, failureCount: 0 }),
      description,
      origin,
      revision,
      steps: hasSameSteps ? old.steps : steps.map((step) => withFailure(step, old?.steps ?? [])),
    };
    put('feature', id, version, feature);
    return featureOf(feature);
  });
}

/** Steps build on each other, so a change to any voids every pass. A step that failed is still failing. */
function withFailure(step: FeatureStep, before: FeatureStep[]): FeatureStep {
  return before.find((old) => isSame(step, old) && old.verdict?.passed === false) ?? step;
}

export function removeFeature(records: Records, id: string): Promise<void> {
  return records.transact(async ({ head, put }) => {
    const { version, data } = await requireFeature(records, id);
    const prefix = verdictPrefix(data);
    const verdicts = await records.list('verdict', { after: prefix, before: `${prefix}~` });
    for (const row of verdicts) put('verdict', row.id, row.version, undefined);
    put('feature', id, version, undefined);
    head.counts.features -= 1;
  });
}
