import { AceError, type RecordedRun } from '@ace/core';
import { assertKeys, parseScope } from '@ace/core/adapter';
import { fieldOptions, readChatRow } from './chat-row.ts';
import type { Conversation, Notes } from './conversation.ts';
import { assertScale } from './feedback.ts';
import { invalid, isBlank, isFields } from './fields.ts';
import { listNames } from './long-lists.ts';
import { isMessageList } from './messages/payloads.ts';
import { openFile, type Row, rowsOf, type TraceFile } from './rows.ts';
import { RunIds } from './run-ids.ts';
import { readLangfuse } from './spans/langfuse.ts';
import { readLangSmith } from './spans/langsmith.ts';
import { readOtlp } from './spans/otlp.ts';
import { readTrace } from './spans/read-trace.ts';
import { TraceIndex } from './spans/trace-index.ts';
import type { Pieces } from './spans/types.ts';
import { Survey } from './survey.ts';
import { toRun } from './to-run.ts';
import type { PlacedRun, TraceOptions, Traces } from './types.ts';

interface Read {
  conversation: Conversation;
  run: RecordedRun;
  file: TraceFile;
}

const pagingName = /^(?:meta|cursors|object|has_more|first_id|last_id|count|total)$/;

const piecesOf = (row: unknown, notes: Notes): Pieces | undefined =>
  isFields(row) ? (readOtlp(row) ?? readLangSmith(row) ?? readLangfuse(row, notes)) : undefined;

/** The rows in a page of an API, or in a batch. */
function rowsWithin(value: unknown, notes: Notes): unknown[] | undefined {
  const isRows = (list: unknown): list is unknown[] =>
    Array.isArray(list) && list.length > 0 && list.every((row) => typeof row === 'object') && !isMessageList(list);
  if (isRows(value)) return value;
  if (!isFields(value)) return undefined;
  const lists = Object.keys(value).filter((name) => listNames.includes(name) && isRows(value[name]));
  if (lists.length === 0 || Object.values(value).some(isMessageList)) return undefined;
  for (const [name, other] of Object.entries(value)) {
    if (!lists.includes(name) && !pagingName.test(name) && !isBlank(other)) notes.unknown('field', name, other);
  }
  return lists.flatMap((name) => value[name]);
}

async function* rowsIn(files: TraceFile[], survey: Survey): AsyncGenerator<Row & { file: TraceFile }> {
  for (const file of files) {
    let items = 0;
    for await (const row of rowsOf(file)) {
      const place = files.length > 1 ? `${file.path}, ${row.place}` : row.place;
      survey.place = place;
      const within = rowsWithin(row.value, survey);
      if (!within) yield { place, value: row.value, file };
      for (const value of within ?? []) yield { place: `${place}, item ${++items}`, value, file };
      if (!row.isPart) items = 0;
    }
  }
}

/** Reads every row. What a row of a trace comes to is for `take` to say, since that differs from pass to pass. */
async function* pass(
  files: TraceFile[],
  options: TraceOptions,
  survey: Survey,
  take: ReturnType<TraceIndex['assembler']>,
): AsyncGenerator<Read> {
  function attempt<Result>(place: string, read: () => Result): Result | undefined {
    survey.place = place;
    try {
      return read();
    } catch (error) {
      return void survey.badLine(error);
    }
  }
  function finish(conversation: Conversation | undefined, file: TraceFile): Read | undefined {
    if (!conversation) return void survey.leftOut('a trace holds no messages');
    const run = toRun(conversation, options, survey);
    return run && { conversation, run, file };
  }

  let row = 0;
  for await (const { place, value, file } of rowsIn(files, survey)) {
    options.signal?.throwIfAborted();
    row++;
    const read = attempt(place, () => {
      if (AceError.is(value)) throw value;
      const pieces = piecesOf(value, survey);
      return pieces ? take(pieces, row, place) : finish(readChatRow(value, options, survey), file);
    });
    if (read && !Array.isArray(read)) yield read;
    for (const { shape, spans, scores, place } of Array.isArray(read) ? read : []) {
      const traced = attempt(place, () => {
        const conversation = readTrace(spans, scores, options, survey);
        return finish(conversation && { ...conversation, shape }, file);
      });
      if (traced) yield traced;
    }
  }
}

async function surveyOf(
  files: TraceFile[],
  options: TraceOptions,
  take: ReturnType<TraceIndex['assembler']>,
  ids: RunIds,
): Promise<Survey> {
  const survey = new Survey(options);
  for await (const { conversation, run, file } of pass(files, options, survey, take)) {
    survey.add(conversation.shape ?? '', run);
    ids.note(file.path, conversation, run);
  }
  return survey;
}

/**
 * Checks every line of some JSON or JSONL files, by their own shape, and says what they hold. The result gives their
 * conversations as runs, one at a time, so no file is ever held whole.
 *
 * @example
 * await ace.runs.import(await readTraces('traces.jsonl', { scores: { stars: [1, 5] } }));
 */
export async function readTraces(paths: string | readonly string[], options: TraceOptions = {}): Promise<Traces> {
  assertKeys(options, [...fieldOptions, 'scores', 'ignore', 'scope', 'trusted', 'signal'], 'The options object');
  for (const [name, scale] of Object.entries(options.scores ?? {})) assertScale(name, scale);
  if (options.scope) parseScope(options.scope);
  const files = await Promise.all([...new Set([paths].flat())].map(openFile));

  const [index, ids] = [new TraceIndex(), new RunIds()];
  const note: ReturnType<TraceIndex['assembler']> = (pieces, row, place) => {
    index.add(pieces, row, place);
    return [];
  };
  let survey = await surveyOf(files, options, note, ids);
  if (!index.isEmpty) survey = await surveyOf(files, options, index.assembler(), ids);
  for (survey.place of index.unclaimed()) survey.leftOut('a score belongs to no trace in the files');
  const problems = survey.problems();

  async function* withPlaces(): AsyncGenerator<PlacedRun> {
    if (problems.length > 0) throw invalid(['Nothing was read.', ...problems].join('\n  '));
    const [again, idOf] = [new Survey(options), ids.namer()];
    for await (const { conversation, run, file } of pass(files, options, again, index.assembler())) {
      if (again.hasRefused) break;
      yield { place: again.place, run: { ...run, id: idOf(file.path, conversation, run) } };
    }
    if (again.hasRefused) throw invalid('A file was changed while it was being read. Read it again to go on.');
  }
  return {
    summary: survey.summary(),
    problems,
    withPlaces,
    async *[Symbol.asyncIterator]() {
      for await (const { run } of withPlaces()) yield run;
    },
  };
}
