import { beginCall } from '@ace/core';
import { accessibilityFindings } from 'browser-kit';
import { expect, it } from 'vitest';
import { checkView, markup } from './check-view.ts';
import { add, inUse, open, rule } from './open-studio.ts';
import * as shop from './shop.ts';
import { supportAgent } from './support-agent.ts';

it('shows why learning failed, and retries it', async () => {
  const { ace, ask, willLearn } = supportAgent({ review: 'none' });
  ace.on('error', () => undefined);
  willLearn(Object.assign(new Error('Bad request'), { status: 400 }));
  const { runId } = await ask('Refund my sofa.');
  await ace.feedback(runId, { score: 0, comment: rule });
  for (let attempt = 0; attempt < 5; attempt++) await ace.flush();
  const { see, press, visit } = await open(ace);
  await visit(`/runs/run?id=${runId}`);
  await see((await ace.runs.get(runId))?.learning.reason as string);
  willLearn([add(rule)]);
  await press('Try learning again');
  await see('Taught a lesson');
  expect(await inUse(ace)).toEqual([rule]);
});

it('trusts each feedback given here, keeps the earlier ones, and withdraws one with its lesson', async () => {
  const { ace, willLearn } = supportAgent({ review: 'screened' });
  willLearn([add(rule)]);
  await ace.record({ input: 'Refund my sofa.', output: 'Done.', userId: 'ann' });
  const { page, faults, see, press, follow } = await open(ace);
  await follow('Runs');
  await follow(/Refund my sofa/);
  const comments = ['That needs a manager.', 'And say sorry.'];
  for (const comment of comments) {
    await page.getByLabel('Not good').check();
    await page.getByLabel('What should the agent know?').fill(comment);
    await press('Send feedback');
    await page.getByRole('button', { name: 'Withdraw' }).nth(comments.indexOf(comment)).waitFor();
  }
  for (const comment of comments) await see(comment);
  await ace.flush();
  await see(/^Learned$/);
  await page.getByText('In line', { exact: true }).first().waitFor({ state: 'detached' });
  expect(await inUse(ace)).toEqual([rule]);
  expect(await accessibilityFindings(page)).toEqual([]);

  for (const count of [0, 1]) {
    await press('Withdraw');
    await page.getByText('Withdrawn', { exact: true }).nth(count).waitFor();
  }
  await expect.poll(() => inUse(ace)).toEqual([]);
  expect(faults).toEqual([]);
});

it('shows the conversation, its sub-agent, the lessons that it was sent and what came of it', async () => {
  const { ace, willLearn } = supportAgent({ review: 'screened' });
  const [greeting] = (await ace.playbook().apply([add(`Greet warmly. ${markup}`)])).applied;
  willLearn([add('Answer in French.')]);
  await ace.learn([{ input: 'Hi', output: 'Hi', userId: 'ann', feedback: { comment: 'Answer in French.' } }]);
  const parent = await beginCall(ace, {
    options: { userId: 'ann' },
    transcript: {
      entries: [
        { role: 'user', parts: ['Where is my sofa?'] },
        { role: 'assistant', parts: [], calls: [{ id: '1', name: 'track', input: { order: 7 } }] },
        { role: 'tool', callId: '1', output: markup },
        { role: 'assistant', parts: ['It came yesterday.'] },
        { role: 'user', parts: [`Refund it. ${markup}`] },
      ],
    },
  });
  parent.reply({ text: '', calls: [{ id: '2', name: 'billing', input: 'Refund order 7.' }] });
  const child = await beginCall(ace, {
    parent,
    transcript: { entries: [{ role: 'user', parts: ['Refund order 7.'] }] },
  });
  child.reply({ text: `Refunded. ${markup}` });
  parent.toolResults([{ callId: '2', output: 'Refunded.' }]);
  parent.end({ outcome: 'completed', output: 'I have refunded it.' });
  await ace.playbook().apply([{ type: 'update', id: greeting?.id as string, content: 'Greet briefly.' }]);
  willLearn([add(rule)]);
  await ace.feedback(parent.runId as string, { score: 0, comment: rule, trusted: true });
  await ace.flush();

  const studio = await open(ace);
  const { page, see, follow, visit } = studio;
  const card = (title: string): string => `section:has(> h2:text-is("${title}"))`;
  await visit(`/runs/run?id=${parent.runId}`);
  for (const text of ['Where is my sofa?', 'The tool track ran', 'It came yesterday.']) await see(text);
  for (const text of ['Greet warmly. <img', 'Greet briefly.', 'Answer in French.', 'This user’s own']) {
    await see(text, card('The lessons that it was sent'));
  }
  await see('It did not exist yet.', card('Why was a lesson not sent?'));
  await see(rule, card('What came of it'));
  await checkView(studio, 'runs/*', 'It did not exist yet.');

  await follow('See the sub-agent’s run');
  await see('Another agent asked');
  await follow('See the calling agent’s run');
  await page.locator(card('What came of it')).getByRole('link', { name: 'See the lesson' }).click();
  await expect.poll(() => page.url()).toContain('playbook/bullet');
  await see(rule);
});

it("shows the trials of a run's lesson", async () => {
  const ace = shop.shop({ reflector: shop.writing('We accept a return for 45 days.') });
  const runId = await shop.ask(ace, 'How long do I have to return it?', { comment: 'No, 45 days.' });
  const { see, visit } = await open(ace);
  await visit(`/runs/run?id=${runId}`);
  await see('It fixes its run.');
  await see('You have 30 days to return it.', '.answers');
});

it('says that a lesson waits or was rejected, and links to its proposal', async () => {
  const { ace, willLearn, ask } = supportAgent();
  willLearn([add(rule)]);
  const { runId } = await ask('Refund my sofa.');
  await ace.feedback(runId, { score: 0, comment: rule });
  await ace.flush();
  const later = await ask('Refund my table.');
  await ace.feedback('no-such-run', { score: 0, comment: 'Wrong.' });
  const studio = await open(ace);
  const { page, see, follow, visit } = studio;
  await visit(`/runs/run?id=${later.runId}`);
  for (const text of ['No feedback yet', 'None.', /^It was waiting for review/]) await see(text);
  await checkView(studio, 'runs/*/lessons', /^It was waiting for review/);

  await visit(`/runs/run?id=${runId}`);
  await see('Waits in review');
  await follow('See the proposal');
  const [{ id = '' } = {}] = await ace.playbook().proposals();
  await expect.poll(() => page.url()).toContain(`review?id=${id}`);
  await ace.playbook().reject(id);
  await visit(`/runs/run?id=${runId}`);
  await see('Its lesson was refused');
  await visit('/runs/run?id=no-such-run');
  await see('Only its feedback has arrived.');
});

it('looks up any of 5,000 lessons by keyboard, and shows a few at a time', async () => {
  const { ace, ask } = supportAgent({ select: { maxBullets: 2 }, maxBullets: 6000, maxPlaybookTokens: 500_000 });
  const parcels = ['Parcels go to the depot.', 'Lost parcels are refunded.', 'Late parcels earn a voucher.'];
  const others = Array.from({ length: 4997 }, (_, index) => `Put k${index} on s${index} by m${index}.`);
  const all = [...parcels, ...others].map(add);
  for (let at = 0; at < all.length; at += 1000) await ace.playbook().apply(all.slice(at, at + 1000));
  await ace.playbook(['acme']).apply([add('Acme ships by sea.')]);
  const { runId } = await ask('My lost parcel was late.');
  const { page, see, visit, press } = await open(ace);
  await visit(`/runs/run?id=${runId}`);
  await see('It ranked number 3 for this message, and those above it took all the places.');
  expect(await page.locator('.why').count()).toBe(5);
  await press('Show more');
  await expect.poll(() => page.locator('.why').count()).toBe(30);

  const lookUp = async (words: string): Promise<void> => {
    await page.getByLabel('Words of a lesson, or its id').fill(words);
    await page.keyboard.press('Enter');
  };
  await lookUp('put k4242');
  await see('Put k4242 on s4242 by m4242.');
  await see('It was not found relevant to this message.');
  await lookUp('voucher');
  await see(/^It was sent$/);
  await lookUp('by sea');
  await see('No lesson has all these words.');
  await page.getByLabel('In other scopes too').press('Space');
  await see('It belongs to acme, whose lessons this run does not get.');
});
