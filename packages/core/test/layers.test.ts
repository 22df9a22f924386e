import { globSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, it } from 'vitest';

/** A folder imports only from the rows below its own. CONTRIBUTING.md says what each is for. */
const rows = [
  ['inspect', 'testing'],
  ['training', 'importing'],
  ['serving', 'learning'],
  ['trials'],
  ['recording', 'forgetting'],
  ['editing', 'failures'],
  ['review'],
  ['stats', 'search', 'policy'],
  ['store'],
  ['roles', 'formats'],
  ['safety'],
  ['runs'],
  ['playbook'],
];

const root = join(import.meta.dirname, '../src');
const sources = globSync('**/*.ts', { cwd: root }).filter((path) => !path.endsWith('.test.ts'));
const topOf = (path: string): string | undefined => (path.includes(sep) ? path.split(sep)[0] : undefined);
const rowOf = (folder: string): number => rows.findIndex((row) => row.includes(folder));

it('imports only from lower rows', () => {
  const imports = sources.flatMap((path) =>
    [...readFileSync(join(root, path), 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g)].map(([, target = '']) => ({
      path,
      from: topOf(path),
      to: topOf(join(dirname(path), target)),
    })),
  );
  const across = imports.filter(({ from, to }) => from && to && from !== to);

  expect(across.length).toBeGreaterThan(100);
  expect(across.filter(({ from = '', to = '' }) => rowOf(from) === -1 || rowOf(to) <= rowOf(from))).toEqual([]);
});

it('has no folder of more than 20 source files', () => {
  const sizes = [...Map.groupBy(sources, dirname)].map(([folder, { length }]) => ({ folder, length }));
  expect(sizes.filter(({ length }) => length > 20)).toEqual([]);
});
