import { expect, it } from 'vitest';
import { distinctRule, setUp, teachAs } from '../../test/setup.ts';
import { memoryStore } from '../index.ts';
import { ownLessonsOf } from './index.ts';

it('says who taught each lesson while their runs are stored', async () => {
  const store = memoryStore();
  const { ace } = setUp({ store, minSupport: 3 });
  const content = 'Answer in short sentences.';
  const runIds = [await teachAs(ace, 'ann', content), await teachAs(ace, 'bob', content)];
  const teachers = ['ann', 'bob'].map((userId, index) => ({ userId, runId: runIds[index], content }));
  expect((await ownLessonsOf(ace, [], { limit: 5 })).lessons).toMatchObject([
    { support: 2, supportNeeded: 3, teachers },
  ]);

  await store.expireRuns('test', '9999-01-01T00:00:00.000Z');
  const nameless = { content, isAnonymous: false };
  expect((await ownLessonsOf(ace, [], { limit: 5 })).lessons[0]?.teachers).toEqual([nameless, nameless]);
  const bobs = await ownLessonsOf(ace, [], { userId: 'bob', limit: 5 });
  expect(bobs.lessons[0]?.teachers).toEqual([nameless, { ...nameless, userId: 'bob' }]);
});

it('pages through a scope and those below it, and reads only a page', async () => {
  const store = memoryStore();
  let listed = 0;
  const listDocuments: typeof store.listDocuments = async (...query) => {
    const documents = await store.listDocuments(...query);
    if (query[1].kind === 'own-lesson') listed += documents.length;
    return documents;
  };
  const { ace } = setUp({ store: { ...store, listDocuments } });
  const scopes = [['acme'], ['acme', 'billing'], ['globex']];
  for (let index = 0; index < 15; index++) await teachAs(ace, `u${index}`, distinctRule(index), scopes[index % 3]);

  const users: (string | undefined)[] = [];
  let after: string | undefined;
  do {
    listed = 0;
    const page = await ownLessonsOf(ace, ['acme'], { after, limit: 2 });
    expect(listed).toBeLessThanOrEqual(6);
    users.push(...page.lessons.map(({ teachers }) => teachers[0]?.userId));
    after = page.next;
  } while (after);
  expect(users.toSorted()).toEqual([0, 1, 3, 4, 6, 7, 9, 10, 12, 13].map((index) => `u${index}`).sort());
  expect((await ownLessonsOf(ace, ['acme'], { userId: 'u2', limit: 2 })).lessons).toEqual([]);
  expect((await ownLessonsOf(ace, [], { limit: 20 })).lessons).toHaveLength(15);
});
