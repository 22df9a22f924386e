import type { Feature, Task, Verdict } from './types.ts';

const escapeUnits = (text: string): string =>
  text.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/**
 * A JSON string, so that text cannot start a line or pose as a status beside it. Nor can it close a tag, spell a
 * chat template's token, or hold anything that a terminal would obey or hide.
 */
export function quote(text: string, maxLength: number = text.length): string {
  const quoted = JSON.stringify(text.slice(0, maxLength))
    .replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu, escapeUnits)
    .replace(/<(?=[/|｜])/g, escapeUnits);
  return text.length > maxLength ? `${quoted} (${text.length - maxLength} more characters)` : quoted;
}

export function taskLine(task: Task, maxLength: number, openFeature?: Feature): string {
  const { id, text, reason, agent, feature, status } = task;
  const link = openFeature ? `feature ${openFeature.id} is NOT complete` : feature && `feature ${feature}`;
  const details = [
    link,
    agent && status !== 'next' && `by ${agent}`,
    reason && `${status === 'blocked' ? 'because' : 'note'} ${quote(reason, maxLength)}`,
  ];
  return [`- Task ${id}: ${quote(text, maxLength)}`, ...details.filter(Boolean)].join(', ');
}

export function featureLine({ id, description, status, steps }: Feature, maxLength: number): string {
  const start = `- ${id}: ${quote(description, maxLength)}`;
  if (status === 'complete') return start;
  const tally = `${steps.filter(({ verdict }) => verdict?.passed).length} of ${steps.length} steps passed`;
  const failed = steps.findIndex(({ verdict }) => verdict?.passed === false);
  const reason = steps[failed]?.verdict?.reason;
  return `${start}, ${tally}${reason ? `, step ${failed + 1} failed: ${quote(reason, maxLength)}` : ''}`;
}

export function describeFeature(feature: Feature, history: Verdict[] = []): string {
  const { id, description, revision, status, steps } = feature;
  const lines = steps.map(({ text, verifier, verdict }, index) => {
    const state = verdict ? `${verdict.passed ? 'passed' : 'failed'} by ${verifier}` : `waits for ${verifier}`;
    return `${index + 1}. ${quote(text)}: ${state}${verdict?.reason ? `, ${quote(verdict.reason)}` : ''}`;
  });
  const current = new Set(steps.map(({ verdict }) => JSON.stringify(verdict)));
  const earlier = history
    .filter((verdict) => !verdict.passed && !current.has(JSON.stringify(verdict)))
    .slice(-5)
    .map(
      ({ createdAt, text, verifier, reason = '' }) =>
        `- ${createdAt} ${quote(text, 80)}: ${verifier}, ${quote(reason, 300)}`,
    );
  return [
    `Feature ${id} (revision ${revision}) is ${status}: ${quote(description)}`,
    ...lines,
    ...(earlier.length > 0 ? ['Recent earlier failures:', ...earlier] : []),
  ].join('\n');
}
