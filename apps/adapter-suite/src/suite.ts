import { describe, it } from 'vitest';
import type { Behaviour } from './behaviour.ts';
import { failures } from './behaviours/failures.ts';
import { injection } from './behaviours/injection.ts';
import { outages } from './behaviours/outages.ts';
import { recording } from './behaviours/recording.ts';
import { streaming } from './behaviours/streaming.ts';
import { tenants } from './behaviours/tenants.ts';
import { thinking } from './behaviours/thinking.ts';
import { training } from './behaviours/training.ts';
import type { Driver } from './driver.ts';

export const behaviours: Behaviour[] = [
  injection,
  recording,
  tenants,
  streaming,
  failures,
  outages,
  training,
  thinking,
].flat();

/** What every adapter must do, on its real framework and provider. */
export function adapterSuite(driver: Driver): void {
  for (const mode of ['generate', 'stream'] as const) {
    describe(`${driver.name} on ${driver.protocol}, ${mode}`, () => {
      for (const { name, needs, check, ...only } of behaviours) {
        if ((only.mode ?? mode) !== mode || (only.protocol ?? driver.protocol) !== driver.protocol) continue;
        it(name, ({ skip }) => {
          const reason = needs && driver.cannot?.[needs];
          return reason ? skip(reason) : check({ driver, mode, patience: AbortSignal.timeout(45_000) });
        });
      }
    });
  }
}
