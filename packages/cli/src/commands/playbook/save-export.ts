import { isUtf8 } from 'node:buffer';
import { access, chmod, constants, mkdir, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { AceError, type ExportFile, type SyncFile } from '@ace/core';
import { type Format, placeMarkdown, placeSkill, readPlaybook, readSyncFile, writePlaybook } from '@ace/core/formats';
import { fileError } from '../../shared/errors.ts';

interface Target {
  path: string;
  text: string;
  mode?: number;
}

/** Follows a link, as from CLAUDE.md to AGENTS.md, which replacing the file would cut. */
async function targetAt(given: string): Promise<Target> {
  const path = await realpath(given).catch((error) => (error.code === 'ENOENT' ? undefined : Promise.reject(error)));
  if (path === undefined) return { path: given, text: '' };
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error('it is not a file');
  await access(path, constants.W_OK);
  const bytes = await readFile(path);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Error('it is not UTF-8 text, and would be damaged');
  return { path, text: bytes.toString(), mode: stats.mode };
}

/** A Markdown list, headings alone, or notes around a line like `[BUG-12] text` read as a playbook too, but may be a person's own work. */
function isReplaceable({ path, text }: Target): boolean {
  try {
    if (text.trim() === '') return true;
    if (/\.md$/i.test(path)) return false;
    const { format, file, skipped } = readPlaybook(text);
    return (
      format !== 'markdown' &&
      format !== 'skill' &&
      skipped.length === 0 &&
      (file.bullets.length > 0 || text.startsWith('{'))
    );
  } catch {
    return false;
  }
}

/** By way of a second file, so that a full disk or a kill leaves the old text whole. */
async function replace({ path, mode }: Target, text: string): Promise<string> {
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(temporary, text, { mode: mode ?? 0o666 });
    if (mode !== undefined) await chmod(temporary, mode);
    await rename(temporary, path);
    return text;
  } finally {
    await rm(temporary, { force: true });
  }
}

async function save<Result>(cwd: string, out: string, write: (target: Target) => Promise<Result>): Promise<Result> {
  try {
    return await write(await targetAt(resolve(cwd, out)));
  } catch (error) {
    throw AceError.is(error) ? error : fileError('write', out, error);
  }
}

const notOurs = (): Error =>
  new Error('it holds something other than an exported playbook. Remove it first, or choose another name');

/** Gives the text that the file now has. */
export function saveExport(cwd: string, out: string, file: ExportFile, format: Format): Promise<string> {
  return save(cwd, out, async (target) => {
    if (format === 'markdown') return replace(target, placeMarkdown(target.text, file));
    if (format === 'skill') {
      const folder = dirname(resolve(cwd, out));
      const text = placeSkill(target.text, file, basename(folder));
      await mkdir(folder, { recursive: true });
      return replace(target, text);
    }
    if (!isReplaceable(target)) throw notOurs();
    // Markdown is for a repository. The others hold each lesson's details too, which are drawn from users' runs.
    return replace({ mode: 0o600, ...target }, writePlaybook(file, format));
  });
}

function syncFileIn(text: string): SyncFile | undefined {
  try {
    return readSyncFile(text);
  } catch {
    return undefined;
  }
}

export function saveSyncFile(cwd: string, out: string, text: string): Promise<string> {
  return save(cwd, out, async (target) => {
    if (!syncFileIn(target.text) && !isReplaceable(target)) throw notOurs();
    return replace({ mode: 0o600, ...target }, text);
  });
}
