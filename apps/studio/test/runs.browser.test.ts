import { it } from 'vitest';
import { open } from './open-studio.ts';
import { supportAgent } from './support-agent.ts';

it('scores a run by the mean of its sources, in the list as in the results', async () => {
  const { ace, ask } = supportAgent({ learning: 'external' });
  const { runId } = await ask('Refund my sofa.');
  await ace.feedback(runId, { score: 0 });
  await ace.feedback(runId, { score: 1, source: 'studio' });
  await ace.flush();
  const { see, follow } = await open(ace);
  await follow('Runs');
  await see('Scored 50%');
  await follow('Results');
  await see(/^50%$/, 'section');
});
