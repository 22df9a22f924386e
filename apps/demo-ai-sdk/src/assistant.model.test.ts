import { openModels } from 'demo-kit';
import { expect, it, onTestFinished } from 'vitest';
import { openAssistant } from './assistant.ts';

it('learns a rule from one correction on a real model, and lists a conflict when the rule changes', async () => {
  // The demo's own model. As a Curator, the 135M one adds this lesson on one CPU and leaves it out on another.
  const models = await openModels({ model: 'local' });
  const assistant = openAssistant('a bicycle shop', models, ':memory:');
  onTestFinished(() => assistant.close().then(models.close));
  await models.embedder.load();
  const [corrected, reworded] = [
    'How long do I have to return an item?',
    'Within how many days do you accept returns?',
  ];

  expect((await assistant.ask(reworded)).answer).not.toContain('45');
  await assistant.correct((await assistant.ask(corrected)).runId, 'No, we accept returns within 45 days.');
  expect((await assistant.ask(reworded)).answer).toContain('45');

  await assistant.correct((await assistant.ask(corrected)).runId, 'No, we accept returns within 60 days.');
  expect(await assistant.ace.playbook().conflicts()).toMatchObject([
    { older: { content: expect.stringContaining('45') }, newer: { content: expect.stringContaining('60') } },
  ]);
});
