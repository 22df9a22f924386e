import { Document, isNode, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import { AceError } from '../errors.ts';
import { parse } from '../validate.ts';
import { toJson, withInvisiblesEscaped } from './found.ts';
import { type SyncFile, syncFileSchema } from './sync-file.ts';

/** The text of what `ace.exportAll()` gives. No line is folded, so a changed lesson is one line of a diff. */
export function writeSyncFile(file: SyncFile, as: 'yaml' | 'json' = 'yaml'): string {
  if (as === 'json') return toJson(file);
  const document = new Document(file, { aliasDuplicateObjects: false });
  document.commentBefore = [
    ' Edit, add or delete lessons, and then run: ace import --sync FILE',
    ' A new lesson needs only `content`. Leave the ids and `exported` as they are.',
  ].join('\n');
  for (const index of file.scopes.keys()) {
    const scope = document.getIn(['scopes', index, 'scope']);
    if (isSeq(scope)) scope.flow = true;
  }
  visit(document, {
    Scalar(_, node) {
      // Only double quotes can hold an escape.
      if (typeof node.value === 'string' && withInvisiblesEscaped(node.value) !== node.value)
        node.type = 'QUOTE_DOUBLE';
    },
  });
  return withInvisiblesEscaped(
    document.toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true }),
  );
}

/** Reads that YAML, or the same as JSON, for `ace.sync()`. An error names the line. */
export function readSyncFile(fileText: string): SyncFile {
  if (typeof fileText !== 'string')
    throw new AceError('invalid-input', "Pass the file's text, as from readFile(path, 'utf8').");
  const text = fileText.replace(/\r\n?/g, '\n');
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const fault = (offset: number, cause: string): AceError =>
    new AceError('invalid-input', `The file is not valid at line ${lineCounter.linePos(offset).line || 1}: ${cause}.`);

  // The parser's own message may quote the file.
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const cause = error.code.toLowerCase().replaceAll('_', ' ');
    throw fault(error.pos[0], `it is not YAML (${cause}). Check the indent, and put quotes around a text with ": "`);
  }
  visit(document, {
    Alias(_, { range }) {
      throw fault(range?.[0] ?? 0, 'put quotes around a text that starts with "*"');
    },
    Scalar(key, { type, comment, anchor, value, range }) {
      const [start = 0, end = 0] = range ?? [];
      // YAML would drop the rest of "Point them to #billing".
      const isCut = comment && typeof value === 'string' && /^[ \t]+#/.test(text.slice(end, end + 80));
      if (anchor || (isCut && type === 'PLAIN' && key !== 'key'))
        throw fault(start, 'put quotes around a text that has " #" or starts with "&"');
    },
  });

  const given = document.toJS();
  const version = Object(given).formatVersion;
  if (version > 2) throw new AceError('invalid-input', `The file has format ${version}. Upgrade @ace/core to read it.`);
  if (version !== 2)
    throw new AceError('invalid-input', 'A sync needs a file from `ace export --all`, which has `formatVersion: 2`.');
  const result = parse(syncFileSchema, given);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0] as (typeof result.error.issues)[number];
  const node = path.map((_, index) => document.getIn(path.slice(0, index + 1), true)).findLast(isNode);
  const field = path.at(-1);
  throw fault(node?.range?.[0] ?? 0, typeof field === 'string' ? `${field}: ${message}` : message);
}
