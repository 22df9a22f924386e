import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../../../packages/sql/test/temporary-files.ts';
import { compareReports } from './compare-reports.ts';

test.each<[string, Record<string, string>, string[]]>([
  ['the same report', { core: 'flush(): void\n' }, []],
  ['a changed signature', { core: 'flush(force: boolean): void\n' }, ['-flush(): void\n+flush(force: boolean): void']],
  ['a new entry point', { core: 'flush(): void\n', sql: 'copy(): void\n' }, ['+copy(): void']],
  ['a removed entry point', {}, ['-flush(): void']],
])('%s', (_, reports, patches) => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'core'), 'flush(): void\n');
  expect(compareReports(folder, reports)).toEqual(patches.map((patch) => expect.stringContaining(patch)));
});
