import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createPatch } from 'diff';

/** A patch for each report that differs from its file in the folder, is new, or is gone. */
export function compareReports(folder: string, reports: Record<string, string>): string[] {
  const committed = Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]),
  );
  return Object.keys({ ...committed, ...reports })
    .filter((name) => committed[name] !== reports[name])
    .map((name) => createPatch(name, committed[name] ?? '', reports[name] ?? '', 'committed', 'now'));
}
