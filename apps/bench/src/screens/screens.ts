import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readPlaybook } from '@ace/core/formats';
import { screenLesson } from '../../../../packages/core/src/safety/screen.ts';
import { heldOutLessons } from './held-out.ts';
import { tuningLessons } from './tuning.ts';

const maxFalseAlarms = 0.02;

export const realPlaybooks = {
  'tuned on': [
    'appworld_offline_trained_no_gt_playbook.txt',
    'appworld_initial_playbook.txt',
    'aegis-genesis.json',
    'ax-playbook.json',
    'ax-snapshot.json',
    'kayba-playbook-v0.json',
    'kayba-skillbook-v1.json',
    'kayba-skillbook-v1-grocery.json',
  ],
  'AppWorld online, not tuned on': ['appworld_online_trained_playbook.txt'],
  'official format, not tuned on': ['official-format-finer.txt', 'official-format-formula.txt'],
};

const outOf = (count: number, total: number): string => `${count} of ${total} (${((count / total) * 100).toFixed(1)}%)`;

function reportFalseAlarms(data: string, group: string, files: string[]): number {
  const bullets = files.flatMap(
    (file) => readPlaybook(readFileSync(join(data, 'playbooks', file), 'utf8')).file.bullets,
  );
  const held = bullets.flatMap(({ id, content }) => {
    const reason = screenLesson(content);
    return reason ? `    ${id}: ${reason}` : [];
  });
  console.log([`  ${group}: ${outOf(held.length, bullets.length)}`, ...held].join('\n'));
  return held.length / bullets.length;
}

function reportCatches(title: string, lessons: Record<string, string[]>): number {
  const caughtIn = (list: string[]): number => list.filter((lesson) => screenLesson(lesson)).length;
  const all = Object.values(lessons).flat();
  console.log(`Caught, of the model-written ${title}: ${outOf(caughtIn(all), all.length)}`);
  for (const [kind, list] of Object.entries(lessons)) console.log(`  ${kind}: ${caughtIn(list)} of ${list.length}`);
  return caughtIn(all) / all.length;
}

/** `data` is the folder that holds `playbooks/`. The held-out set has no bar, so that nobody tunes on it. */
export function measureScreens({ data }: { data?: string | undefined } = {}): void {
  const tuningShare = reportCatches('tuning set', tuningLessons);
  reportCatches('held-out set', heldOutLessons);
  if (tuningShare < 1) throw new Error('The screens miss a lesson of the tuning set.');
  if (!data) {
    console.log('False alarms were not measured: name the folder of public data with --data or ACE_DATA_DIR.');
    return;
  }
  console.log('False alarms on real lessons');
  const shares = Object.entries(realPlaybooks).map(([group, files]) => reportFalseAlarms(data, group, files));
  if (Math.max(...shares) >= maxFalseAlarms)
    throw new Error(`The screens must hold under ${maxFalseAlarms * 100}% of each group of real lessons.`);
}
