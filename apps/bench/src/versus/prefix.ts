import { percent } from '../random.ts';
import { contenders, type Session } from './contenders.ts';
import type { Figure } from './figure.ts';
import { type Script, serve } from './server.ts';
import type { Sample, Workload } from './workload.ts';

function shareStillPrefix(before: string, after: string): number {
  let length = 0;
  while (length < before.length && before[length] === after[length]) length += 1;
  return length / before.length;
}

/** The mean share of the text that a provider's cache could still match, from one learned run to the next. */
async function meanShare(session: Session, samples: Sample[]): Promise<number> {
  let [sum, before] = [0, await session.render()];
  for (const sample of samples) {
    await session.learn([sample]);
    const after = await session.render();
    if (after === before) throw new Error(`${sample.input.split(':')[0]} left the playbook as it was.`);
    sum += shareStillPrefix(before, after);
    before = after;
  }
  return sum / samples.length;
}

async function afterAnAdd(workload: Workload): Promise<Figure> {
  const server = await serve({ workload });
  const samples = workload.samples(30);
  const ace = await meanShare(await contenders.ace(server.url, workload.bullets, { trial: false }), samples);
  const ax = await meanShare(await contenders.ax(server.url, workload.bullets), samples);
  server.close();
  const what = 'Playbook text that is still a prefix after an add';
  return { what, ace: percent(ace), ax: percent(ax), result: 'bar 100%', isMissed: ace < 1 };
}

async function whenFull(script: Script, runs: number): Promise<number> {
  const server = await serve(script);
  const session = await contenders.ace(server.url, [], { maxPlaybookTokens: undefined, trial: false });
  // Twice what the default limit holds.
  await session.learn(script.workload.samples(200, { first: 10_001 }));
  return meanShare(session, script.workload.samples(runs)).finally(server.close);
}

export async function measurePrefix(workload: Workload, short: boolean): Promise<Figure[]> {
  const runs = short ? 100 : 500;
  const adding = await whenFull({ workload }, runs);
  const what = `The same over ${runs} learned runs with a full playbook, each an add`;
  return [
    await afterAnAdd(workload),
    { what, ace: percent(adding), result: 'bar 90%', isMissed: adding < 0.9 },
    {
      what: 'The same when every fifth rewrites a lesson',
      ace: percent(await whenFull({ workload, rewriteEvery: 5 }, runs)),
    },
  ];
}
