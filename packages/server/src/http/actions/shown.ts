import { type Bullet, effectiveness } from '@ace/core';
import { lessonDetailsOf } from '../../agent/lesson-details.ts';
import { type Access, isWithin } from '../keys.ts';

/** What stands behind a bullet is for the admins of its own scope. */
export function shown<Full extends Bullet>({ role, scope }: Access, bullet: Full): Full & { effectiveness: number } {
  const isKeeper = role === 'admin' && isWithin(bullet.scope, scope);
  const concealed = !isKeeper && { sources: [], metadata: lessonDetailsOf(bullet) };
  return { ...bullet, ...concealed, effectiveness: effectiveness(bullet) };
}
