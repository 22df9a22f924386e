import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { AceError } from '@ace/core';
import { parseLoosely } from '@ace/core/adapter';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { JSONParser } from '@streamparser/json';
import { invalid } from './fields.ts';
import { longListPaths, takeEarlierItems } from './long-lists.ts';
import { isMessage } from './messages/read-messages.ts';

export interface TraceFile {
  path: string;
  /** A log may grow while it is read, and only what has been checked is given out. */
  size: number;
}

/** `value` is an `AceError` where the line is not JSON. */
export interface Row {
  place: string;
  value: unknown;
  /** It has the first items of a long list, and the next row goes on with them. */
  isPart?: boolean;
}

/** A line, or a piece of a long one. */
interface Piece {
  line: number;
  text: string;
  endsLine: boolean;
}

const maxFirstLine = 16 * 2 ** 20;
const maxLine = 256 * 2 ** 20;
/** An object that is longer gives up the items of its lists as they come. */
const maxWhole = 2 ** 20;
/** The parser that streams needs many times the room of the text. */
const maxValue = 64 * 2 ** 20;

const tooLong =
  "it has over 64 MB in one JSON value. Put each conversation or trace on a line of its own, as jq -c '.FIELD[]' does";

function cannotRead(path: string, cause: unknown): AceError {
  const reasons: Record<string, string> = {
    ENOENT: 'there is no such file',
    EACCES: 'permission is denied',
    ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text',
  };
  const { code, message } = Object(cause);
  return new AceError('invalid-input', `Cannot read ${path}: ${reasons[code] ?? message}.`, { cause });
}

export async function openFile(path: string): Promise<TraceFile> {
  try {
    const found = await stat(path);
    if (found.isFile()) return { path, size: found.size };
    throw new Error(found.isDirectory() ? 'it is a folder, so name the files in it' : 'a pipe cannot be read twice');
  } catch (error) {
    throw cannotRead(path, error);
  }
}

async function* piecesOf({ path, size }: TraceFile): AsyncGenerator<Piece> {
  if (size === 0) return;
  const file = createReadStream(path, { end: size - 1 });
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let line = 1;
  let wasReturn = false;
  try {
    for await (const bytes of path.endsWith('.gz') ? pipeline(file, createGunzip(), () => undefined) : file) {
      decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true });
      const chunk: string = decoder.decode(bytes, { stream: true });
      const texts = chunk.slice(wasReturn && chunk[0] === '\n' ? 1 : 0).split(/\r\n?|\n/);
      wasReturn = chunk.endsWith('\r');
      for (const [index, text] of texts.entries()) {
        const endsLine = index < texts.length - 1;
        yield { line: endsLine ? line++ : line, text, endsLine };
      }
    }
    yield { line, text: decoder?.decode() ?? '', endsLine: true };
  } catch (error) {
    throw cannotRead(path, error);
  }
}

/** The lines that are not blank. One that is over `maxLength` is cut off there, and is the last. */
async function* linesOf(file: TraceFile, maxLength: number): AsyncGenerator<Piece> {
  let whole = '';
  for await (const { line, text, endsLine } of piecesOf(file)) {
    whole += text;
    if (!endsLine && whole.length <= maxLength) continue;
    if (whole.trim() !== '') yield { line, text: whole.trim(), endsLine };
    if (!endsLine) return;
    whole = '';
  }
}

/** A parser's own message may quote the line, which is a user's text. */
function notJson(line: number, error: unknown): Row {
  const [detail] = String(Object(error).message).split(/, (?:\.\.\.)?"| at (?:chunk )?position| in state/);
  return { place: `line ${line}`, value: invalid(`it is not valid JSON (${detail?.slice(0, 100)})`) };
}

async function* readLines(file: TraceFile): AsyncGenerator<Row> {
  for await (const { line, text, endsLine } of linesOf(file, maxLine)) {
    const place = `line ${line}`;
    try {
      yield { place, value: endsLine ? JSON.parse(text) : invalid('it is over the limit of 256 MB') };
    } catch (error) {
      yield notJson(line, error);
    }
  }
}

/** A list is read item by item. Anything else is read value by value, as `jq` writes them. */
async function* readDocument(file: TraceFile, isList: boolean): AsyncGenerator<Row> {
  const parser = new JSONParser({ paths: isList ? ['$.*'] : ['$', ...longListPaths], keepStack: false, separator: '' });
  const rows: Row[] = [];
  let messages: unknown[] = [];
  let [line, start, depth, items, held, length] = [1, 1, 0, 0, 0, 0];
  parser.onToken = ({ token, value }) => {
    // By tokens and not by chunks, so that every pass cuts it into the same rows.
    length = depth === 0 ? 0 : length + (typeof value === 'string' ? value.length : 1);
    // The first four kinds of token are the brackets.
    if (token > 3) return;
    const opens = value === '{' || value === '[';
    if (opens && depth === Number(isList)) start = line;
    if (opens && depth === 0 && isList && value === '{') throw new Error('an object follows the list');
    depth += opens ? 1 : -1;
    if (depth > 0 || messages.length === 0) return;
    rows.push({ place: `line ${start}`, value: messages });
    messages = [];
  };
  parser.onValue = (element) => {
    const { value, stack } = element;
    if (!isList && stack.length > 0) {
      const part = length > maxWhole && takeEarlierItems(element);
      if (part) rows.push({ place: `line ${start}`, value: part, isPart: true });
    } else if (isList && isMessage(value)) messages.push(value);
    else rows.push({ place: isList ? `item ${++items} (line ${start})` : `line ${start}`, value });
  };
  try {
    for await (const piece of piecesOf(file)) {
      line = piece.line;
      parser.write(piece.endsLine ? `${piece.text}\n` : piece.text);
      held = rows.length > 0 ? 0 : held + piece.text.length;
      yield* rows.splice(0);
      if (held > maxValue) return yield { place: `line ${start}`, value: invalid(tooLong) };
    }
    if (depth > 0) throw new Error('the file ends too soon');
    parser.end();
  } catch (error) {
    if (AceError.is(error)) throw error;
    yield notJson(line, error);
  }
}

/** The values of a JSONL or JSON file, whatever its name says. A list of messages is one value. */
export async function* rowsOf(file: TraceFile): AsyncGenerator<Row> {
  const head: string[] = [];
  for await (const { text } of linesOf(file, maxFirstLine)) if (head.push(text) === 2) break;
  const [first = '', second = ''] = head;
  const isWhole = (text: string): boolean => typeof parseLoosely(text) !== 'string';
  const isList = first.startsWith('[');
  // A bad first line does not hide the others.
  const isLines = second !== '' && (isWhole(first) || (!isList && first !== '{' && isWhole(second)));
  yield* isLines ? readLines(file) : readDocument(file, isList);
}
