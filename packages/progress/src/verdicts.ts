import { AceError } from '@ace/core';
import pTimeout from 'p-timeout';
import { z } from 'zod';
import { featureOf, requireFeature, verdictPrefix } from './features.ts';
import { limits, validate, verdictSchema } from './input.ts';
import { numbered, type Records, type StoredFeature } from './records.ts';
import type { Feature, GivenVerdict, Verdict, Verifier, VerifierResult } from './types.ts';

export interface Verification {
  records: Records;
  verifiers: Map<string, Verifier>;
  timeoutMs: number;
}

type Finding = Omit<Verdict, 'text' | 'createdAt'>;

export function refuseFunctionName(functionNames: string[], verifier: string): void {
  if (!functionNames.includes(verifier)) return;
  throw new AceError('invalid-input', `Verifier ${verifier} is a function: only running it gives its verdict.`);
}

export async function recordVerdict(verification: Verification, id: string, given: GivenVerdict): Promise<Feature> {
  const finding = validate(verdictSchema, given, 'The verdict');
  refuseFunctionName([...verification.verifiers.keys()], finding.verifier);
  const reason = finding.reason && verification.records.redact(finding.reason);
  return featureOf(await save(verification.records, id, [{ ...finding, reason }]));
}

/**
 * A failure is saved at once, and the passes together at the end. Otherwise a run that dies half way could
 * complete a feature with passes that an earlier run gave to older work.
 */
export async function verify(verification: Verification, id: string, signal?: AbortSignal): Promise<Feature> {
  const { records, verifiers, timeoutMs } = verification;
  const { data: start } = await requireFeature(records, id);
  let { failureCount } = start;
  const passes: Finding[] = [];
  for (const [index, step] of start.steps.entries()) {
    const verifier = verifiers.get(step.verifier);
    if (!verifier) continue;
    const check = structuredClone({ feature: featureOf(start), step });
    const { passed, reason } = await run((stop) => verifier({ ...check, signal: stop }), timeoutMs, signal);
    // Trimming first could cut a secret into parts that no pattern knows.
    const result = { passed, ...(reason && { reason: trimmed(records.redact(reason)) }) };
    const finding = { revision: start.revision, step: index + 1, verifier: step.verifier, ...result };
    if (finding.passed) {
      passes.push(finding);
    } else {
      await save(records, id, [finding]);
      failureCount += 1;
    }
  }
  if (passes.length === 0) return featureOf((await requireFeature(records, id)).data);
  return featureOf(await save(records, id, passes, failureCount));
}

const resultSchema = z.object({ passed: z.boolean(), reason: z.string().optional() });

async function run(
  check: (signal: AbortSignal) => ReturnType<Verifier>,
  milliseconds: number,
  signal: AbortSignal | undefined,
): Promise<VerifierResult> {
  signal?.throwIfAborted();
  const stop = new AbortController();
  try {
    const message = `The verifier gave no result within ${milliseconds} ms.`;
    const running = Promise.resolve(check(stop.signal));
    const result = await pTimeout(running, { milliseconds, message, ...(signal && { signal }) });
    const { passed, reason } = validate(resultSchema, result, "The verifier's result");
    if (reason?.trim()) return { passed, reason };
    return passed ? { passed } : { passed, reason: 'The verifier gave no reason.' };
  } catch (error) {
    stop.abort(error);
    signal?.throwIfAborted();
    return { passed: false, reason: (error instanceof Error && error.message) || String(error) };
  }
}

/** A test runner's output has its cause at the start or at the end. */
function trimmed(reason: string): string {
  if (reason.length <= limits.reason) return reason.trim();
  const half = limits.reason / 2 - 25;
  const mark = ` [… ${reason.length - 2 * half} characters trimmed …] `;
  return (reason.slice(0, half) + mark + reason.slice(-half)).toWellFormed();
}

function save(records: Records, id: string, findings: Finding[], knownFailures?: number): Promise<StoredFeature> {
  return records.transact(async ({ put }) => {
    const { version, data: feature } = await requireFeature(records, id);
    if (knownFailures !== undefined && knownFailures !== feature.failureCount) {
      throw refusal(`Another check of ${id} failed while this one ran, so its passes do not count. Verify it again.`);
    }
    for (const finding of findings) {
      if (finding.revision !== feature.revision) {
        throw refusal(`The steps of ${id} are not those of revision ${finding.revision}. Read and check them again.`);
      }
      const step = feature.steps[finding.step - 1];
      if (!step) throw refusal(`Feature ${id} has steps 1 to ${feature.steps.length}.`);
      if (step.verifier !== finding.verifier) {
        throw refusal(`Step ${finding.step} of ${id} is for verifier ${step.verifier}, not ${finding.verifier}.`);
      }
      step.verdict = { ...finding, text: step.text, createdAt: new Date().toISOString() };
      if (!finding.passed) feature.failureCount += 1;
      put('verdict', verdictPrefix(feature) + numbered(++feature.verdictCount), 0, step.verdict);
    }
    put('feature', id, version, feature);
    return feature;
  });
}

const refusal = (message: string): AceError => new AceError('invalid-input', message);

export async function history(records: Records, id: string, limit?: number): Promise<Verdict[]> {
  validate(z.int().positive().optional(), limit, 'The limit');
  const { data } = await requireFeature(records, id);
  return records.slice('verdict', limit ? data.verdictCount - limit + 1 : 1, data.verdictCount, verdictPrefix(data));
}
