import { scriptedModel } from '@ace/core/testing';
import { serveModel } from 'demo-kit';
import { expect, it, onTestFinished, vi } from 'vitest';
import { openDatabase } from './database.ts';
import { type Desk, desks } from './desks.ts';
import { openDispatcher } from './dispatcher.ts';
import { tellStory } from './story.ts';

const desk: Desk = {
  name: 'a test desk',
  topics: [
    { team: 'Falcon', name: 'printers', practice: 'Printers jam.', unseen: ['Printers smudge.'] },
    { team: 'Otter', name: 'passwords', practice: 'Passwords vanish.', unseen: ['Passwords expire.'] },
    { team: 'Maple', name: 'salaries', practice: 'Salaries shrink.', unseen: ['Salaries stall.'] },
  ],
};

it("learns from the tool's errors alone, and never from a scored ticket", async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => undefined);
  onTestFinished(() => log.mockRestore());
  // It goes by an error or a lesson in its prompt, and otherwise guesses Falcon.
  const pupil = scriptedModel({
    app: ({ prompt }) => ({ name: 'assign', arguments: { team: /Only Team (\w+)/.exec(prompt)?.[1] ?? 'Falcon' } }),
  });
  const learner = scriptedModel({
    reflector: ({ prompt }) => ({ key_insight: /Only Team .*/.exec(prompt)?.[0] }),
    curator: ({ prompt }) => ({ operations: [{ type: 'add', content: prompt.replace('Lesson: ', '') }] }),
  });
  const { baseURL, close } = await serveModel(pupil);
  const endpoint = { provider: 'openai', id: 'scripted', baseURL, apiKey: 'none' } as const;
  const database = openDatabase(':memory:', desk);
  const dispatcher = openDispatcher(database, { endpoint, learner, isLocal: true }, ':memory:');
  onTestFinished(async () => {
    await Promise.all([dispatcher.close(), close()]);
    database.close();
  });

  expect(await tellStory(dispatcher, database, desk)).toEqual({
    before: { right: 1, total: 3 },
    after: { right: 3, total: 3 },
  });
  const runs = await dispatcher.ace.runs.list();
  expect(runs.map(({ input }) => input).sort()).toEqual(desk.topics.map(({ practice }) => practice).sort());
  expect(runs.flatMap(({ feedback }) => feedback)).toEqual([]);
  expect((await dispatcher.ace.playbook().get()).bullets.map(({ content }) => content)).toEqual([
    'Only Team Otter handles passwords.',
    'Only Team Maple handles salaries.',
  ]);
});

it.each(Object.values<Desk>(desks))(
  'no ticket of $name names its team or is both practised and scored',
  ({ topics }) => {
    const tickets = topics.flatMap(({ practice, unseen }) => [practice, ...unseen]);

    expect(new Set(tickets).size).toBe(tickets.length);
    for (const { team } of topics) expect(tickets.join()).not.toContain(team);
  },
);
