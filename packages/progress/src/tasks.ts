import { AceError } from '@ace/core';
import { listFeatures, unknownFeature } from './features.ts';
import { changeSchema, limits, type ValidTaskChange, validate } from './input.ts';
import { type Head, numbered, type Records } from './records.ts';
import type { Feature, ProgressChange, ProgressRecord, Task } from './types.ts';

const plain = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_.-]+/g, ' ')
    .trim();

/** Finds an incomplete feature that a task stands for: the one that it names, or whose id or description it repeats. */
export function openFeatureFinder(features: Feature[], redact: Records['redact']): (task: Task) => Feature | undefined {
  const open = features.filter(({ status }) => status !== 'complete');
  const byId = new Map(open.map((feature) => [feature.id, feature]));
  const textsOf = ({ id, description }: Feature): string[] => [id, description, redact(description)];
  const byText = new Map(open.flatMap((one) => textsOf(one).map((text) => [plain(text), one] as const)));
  return (task) => byId.get(task.feature ?? '') ?? byText.get(plain(task.text));
}

export async function update(records: Records, change: ProgressChange): Promise<Task[]> {
  const { agent, ...valid } = validate(changeSchema, change, 'The change');
  const redact = (text: string | undefined): string | undefined => text && records.redact(text);
  const summary = redact(valid.summary);
  const tasks = valid.tasks?.map((task) => ({
    ...task,
    text: redact(task.text),
    reason: redact(task.reason),
    givenText: task.text,
  }));
  const needsFeatures = tasks?.some(({ status, feature }) => status === 'completed' || feature);
  return records.transact(async ({ head, put }) => {
    const now = new Date().toISOString();
    const features = needsFeatures ? await listFeatures(records) : [];
    const openFeatureOf = openFeatureFinder(features, records.redact);
    const changed = (tasks ?? []).map((given) => {
      if (given.feature && !features.some(({ id }) => id === given.feature)) throw unknownFeature(given.feature);
      const task = apply(head, given, { agent, updatedAt: now });
      if (task.status !== 'completed') return task;
      const feature = openFeatureOf(task);
      if (feature) throw notVerified(feature);
      put('completed', numbered(++head.counts.completed), 0, task);
      return task;
    });
    if (head.open.length > limits.openTasks) {
      throw new AceError('limit-exceeded', `At most ${limits.openTasks} tasks can be open. Complete or drop some.`);
    }
    if (summary && summary !== head.summary?.text) {
      if (head.summary) put('summary', numbered(++head.counts.summaries), 0, head.summary);
      head.summary = { text: summary, agent, createdAt: now };
    }
    return changed;
  });
}

/** A task that was stored without redaction is found by its `givenText`. */
function apply(
  head: Head,
  change: ValidTaskChange & { givenText: string | undefined },
  stamp: Pick<Task, 'agent' | 'updatedAt'>,
): Task {
  const { id, status } = change;
  const index = head.open.findIndex((task) =>
    id ? task.id === id : [change.text, change.givenText].includes(task.text),
  );
  const old = head.open[index];
  const text = change.text ?? old?.text;
  if (!text || (!old && (id || status === 'dropped'))) {
    throw new AceError('not-found', `${id ? `Task ${id}` : 'That task'} is not open. A new task takes no id.`);
  }
  if (old?.feature && change.feature && change.feature !== old.feature) {
    throw new AceError('invalid-input', `Task ${old.id} belongs to feature ${old.feature}, and that cannot change.`);
  }
  const reason = change.reason ?? (old?.status === status ? old.reason : undefined);
  if (status === 'blocked' && !reason) throw new AceError('invalid-input', 'A blocked task needs a `reason`.');
  const feature = old?.feature ?? change.feature;
  const task = { id: old?.id ?? ++head.lastTaskId, text, status, reason, feature, ...stamp };
  const kept = status === 'completed' || status === 'dropped' ? [] : [task];
  if (old) head.open.splice(index, 1, ...kept);
  else head.open.push(...kept);
  return task;
}

function notVerified({ id, steps }: Feature): AceError {
  const waiting = steps.flatMap(({ verdict, verifier }, at) => (verdict?.passed ? [] : [`${at + 1} (${verifier})`]));
  return new AceError(
    'invalid-input',
    `Feature ${id} is not complete, so its task cannot be. Steps that their verifier has not passed: ${waiting.join(', ')}. Nothing was changed.`,
  );
}

export async function readRecord(records: Records): Promise<ProgressRecord> {
  const { summary, open, counts } = (await records.head()).data;
  return {
    summary,
    earlierSummaries: await records.slice('summary', 1, counts.summaries),
    completed: await records.slice('completed', 1, counts.completed),
    inProgress: open.filter(({ status }) => status === 'in-progress'),
    next: open.filter(({ status }) => status === 'next'),
    blocked: open.filter(({ status }) => status === 'blocked'),
  };
}
