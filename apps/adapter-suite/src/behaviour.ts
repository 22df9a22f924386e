import type { Subject } from './app.ts';
import type { Ability, Mode, Protocol } from './driver.ts';

export interface Behaviour {
  name: string;
  /** Where it applies; by default everywhere. */
  mode?: Mode;
  protocol?: Protocol;
  needs?: Ability;
  check(subject: Subject): Promise<void>;
}
