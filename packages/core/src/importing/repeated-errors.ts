import { digestOf } from '../digest.ts';
import { scopeOrRoot } from '../playbook/scope.ts';
import type { RecordedRun } from '../runs/recorded.ts';
import { wholeText } from '../runs/text.ts';
import type { Message, Step, ToolUse } from '../runs/types.ts';
import { lostRace, untilWritten } from '../store/access.ts';
import { type Documents, documentOf } from '../store/documents.ts';

/**
 * A log of requests has a run for each call, and each repeats the conversation so far. An error is a failure in the
 * first run that was imported with it, and a plain result in the others.
 */
export async function withoutRepeatedErrors(
  documents: Documents,
  run: RecordedRun & { id: string },
): Promise<RecordedRun> {
  const { conversationId, userId } = run;
  if (conversationId === undefined) return run;
  const [scope, own] = [scopeOrRoot(run.scope), digestOf(run.id)];
  const asked: string[] = [];
  let errors = 0;
  async function once<Use extends ToolUse>(use: Use): Promise<Use> {
    if (use.error === undefined) return use;
    const id = digestOf(conversationId, userId, asked, errors++, [use.name, use.input, use.error].map(wholeText));
    const key = { scope, kind: 'first-failure' as const, id };
    const first = await untilWritten(
      async () =>
        (await documents.read(key))?.value ?? ((await documents.write([documentOf(key, own)])) ? own : lostRace),
    );
    return first === own ? use : { ...use, output: use.error, error: undefined };
  }

  const history: Message[] = [];
  for (const message of run.history ?? []) {
    if (message.role === 'user') asked.push(message.text);
    history.push({ ...message, toolCalls: message.toolCalls && (await Promise.all(message.toolCalls.map(once))) });
  }
  asked.push(run.input);
  const steps: Step[] = await Promise.all((run.steps ?? []).map((step) => (step.type === 'tool' ? once(step) : step)));
  return { ...run, history, steps };
}
