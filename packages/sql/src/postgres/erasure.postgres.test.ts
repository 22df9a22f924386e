import { expect, test } from 'vitest';
import { bystander, erasures, indexAll, marker, terms } from '../../test/erasures.ts';
import { forgetThroughCrashes, subjects } from '../../test/interrupted.ts';
import { openPostgres, usePostgres } from '../../test/use-postgres.ts';

const server = await usePostgres();

test.each(erasures)('after %s, the text is nowhere in a dump', async (_, plant) => {
  const store = openPostgres(server.url);
  const erase = await plant(store);
  await indexAll(store);
  const words = [marker, bystander, ...terms];
  const found = (dump: string): string[] => words.filter((word) => dump.includes(word));
  expect(found(await server.dump())).toEqual(words);
  await erase();
  expect(found(await server.dump())).toEqual([bystander, terms[1]]);
});

test.each(subjects)('forgetting %j is finished by the same call, after a crash between any slices', async (subject) => {
  await forgetThroughCrashes(openPostgres(server.url), subject);
  expect(await server.dump()).not.toContain(marker);
});
