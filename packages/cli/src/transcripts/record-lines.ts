import { hash } from 'node:crypto';
import { type Ace, createAce, type RunRecord, type Scope } from '@ace/core';
import { linesOf, parseValue } from '../data/parse-json.ts';
import { CliError, messageOf } from '../shared/errors.ts';
import { counted, oneLine } from '../shared/print.ts';
import type { Session } from '../shared/with-ace.ts';
import { readTranscript, type Transcript } from './read-transcript.ts';

export interface RecordedLine {
  line: number;
  run: RunRecord;
}

const maxProblemsShown = 10;

async function record(recorder: Ace, transcript: Transcript, scope: Scope): Promise<RunRecord> {
  // The same conversation and feedback always get the same id, which is how they count once.
  const id = `transcript-${hash('sha256', JSON.stringify({ ...transcript, scope })).slice(0, 32)}`;
  const known = await recorder.runs.get(id, { scope });
  if (known) return known;
  const { input, history, instructions, userId, output } = transcript;
  const run = await recorder.startRun({ id, scope, input, history, instructions, userId });
  for (const step of transcript.steps) run.record(step);
  await run.end({ output });
  for (const feedback of transcript.feedback) await recorder.feedback(id, { ...feedback, scope });
  const recorded = await recorder.runs.get(id, { scope });
  if (recorded?.input === undefined) throw new CliError('it could not be recorded. Check its `userId`');
  return { ...recorded, version: 1 };
}

/**
 * Records each line in memory, so that core has checked them all before one is stored. No playbook is there, so
 * none of them votes on bullets that it never saw.
 */
export async function recordLines(path: string, text: string, session: Session): Promise<RecordedLine[]> {
  const aside = { store: undefined, scheduler: undefined, embedder: undefined, followUps: false };
  const recorder = createAce({ ...session.aceOptions, ...aside });
  recorder.on('error', () => undefined);
  const recorded: RecordedLine[] = [];
  const problems: string[] = [];
  for (const { line, text: json } of linesOf(text)) {
    try {
      const transcript = readTranscript(parseValue(json));
      recorded.push({ line, run: await record(recorder, transcript, transcript.scope ?? session.scope) });
    } catch (error) {
      problems.push(`  line ${line}: ${oneLine(messageOf(error), 300)}`);
    }
  }
  await recorder.close();

  if (problems.length > 0) {
    const heading = `Nothing was learned: ${path} has ${counted(problems.length, 'bad line')}.`;
    throw new CliError([heading, ...problems.slice(0, maxProblemsShown)].join('\n'));
  }
  if (recorded.length === 0) throw new CliError(`${path} is empty.`);
  return recorded;
}
