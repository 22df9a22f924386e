import { digestOf } from '../digest.ts';
import type { Scope } from '../playbook/types.ts';
import type { RecordedRun } from '../runs/recorded.ts';
import { wholeText } from '../runs/text.ts';
import type { RunRecord, ToolUse } from '../runs/types.ts';
import { redactorFor } from '../safety/redactor.ts';
import type { Documents, Stored } from '../store/documents.ts';
import type { Receipt } from '../store/failure-kinds.ts';

/** A conversation as one export has it. A later export may have more of it. */
export interface Version {
  run: RunRecord;
  /** A mark for each thing that was said or done, so a longer version's start with a shorter one's. */
  marks: string;
}

const markLength = 10;
/** An id that was made from a conversation's opening, which another may share. */
const madeUp = 'import-';

/** An exchange has the same marks as steps that it has later, as history. They are taken before any text is trimmed. */
export function marksOf(name: string, { history = [], input, steps = [], output, followUp }: RecordedRun): string {
  // A short message can be guessed from its hash. The app's own function might not give the same text twice.
  const redact = redactorFor(name, {}, () => undefined);
  const markOf = (...parts: unknown[]): string =>
    digestOf(redact(parts.map(wholeText).join('\n'))).slice(0, markLength);
  const marks: string[] = [];
  // Steps have one reply's results in the order of their arrival, and history in that of the calls.
  const results: string[] = [];
  const say = (role: string, text: unknown): void => {
    const mark = markOf(role, text);
    // The output repeats the last step's text.
    const isNew = wholeText(text) && mark !== marks.at(-1);
    marks.push(...results.splice(0).sort(), ...(isNew ? [mark] : []));
  };
  const use = ({ name, input, output, error }: ToolUse): void => {
    if ((output ?? error) !== undefined) results.push(markOf(name, input, output, error));
  };
  for (const { role, text, toolCalls = [] } of history) {
    say(role, text);
    toolCalls.forEach(use);
  }
  say('user', input);
  for (const step of steps) step.type === 'tool' ? use(step) : say('assistant', step.text);
  say('assistant', output);
  say('user', followUp);
  return [...marks, ...results.sort()].join('');
}

export const hasGrown = ({ marks }: Version, { marks: known }: Partial<Receipt> = {}): boolean =>
  !!known && marks !== known && marks.startsWith(known);

export const isOutgrown = ({ marks }: Version, { marks: known }: Partial<Receipt> = {}): boolean =>
  !!known && marks !== known && known.startsWith(marks);

export const receiptKeyOf = ({ scope, id }: RunRecord): { scope: Scope; kind: 'receipt'; id: string } => ({
  scope,
  kind: 'receipt',
  id: digestOf(scope, id),
});

/**
 * Finds the receipt of the conversation that this is a version of, and gives the run that one's id and date. One that
 * only opens alike gets an id from the point where the two part, which stays the same as either grows.
 */
export async function placed(
  documents: Documents,
  { run, marks }: Version,
): Promise<Version & { receipt: Stored<Receipt> | undefined }> {
  const receipt = await documents.read(receiptKeyOf(run));
  const { marks: known = '', createdAt = run.createdAt } = receipt?.value ?? {};
  if (!run.id.startsWith(madeUp) || marks.startsWith(known) || known.startsWith(marks))
    return { run: { ...run, createdAt }, marks, receipt };
  let end = markLength;
  while (known.startsWith(marks.slice(0, end))) end += markLength;
  return placed(documents, { run: { ...run, id: madeUp + digestOf(run.id, marks.slice(0, end)) }, marks });
}
