import type { ApiOutput } from '@ace/server';
import type { Scope } from '../api/types.ts';
import { counted, scopeName } from '../parts/words.ts';
import { linkTo } from '../shell/session.ts';
import type { Need } from './needs.tsx';

type Group = ApiOutput<'listFailures'>['failures'][number];

const weekMs = 7 * 86_400_000;
const few = 3;

const isRecent = (time: string | undefined): boolean => !!time && Date.now() - Date.parse(time) < weekMs;

/** One that waits is already listed for review, and a single failure may be chance. */
const lacksLesson = ({ count, lessons }: Group): boolean =>
  count > 1 && !lessons.some(({ status }) => status === 'live' || status === 'waiting');

/** `groups` are those that happened this week. */
export function failureNeedsIn(groups: Group[], scope: Scope): Need[] {
  const linksTo = (chosen: Group[], noteOn: (group: Group) => string): Pick<Need, 'to' | 'links'> => ({
    to: linkTo('failures', scope),
    links: chosen.slice(0, few).map((group) => ({
      to: linkTo('failures', group.scope, { group: group.id }),
      name: group.title,
      note: noteOn(group) + (group.scope.length > scope.length ? `, in ${scopeName(group.scope)}` : ''),
    })),
  });
  const back = groups.filter(({ cameBack }) => isRecent(cameBack?.lastAt));
  const untaught = groups.filter(lacksLesson);
  const needs: Need[] = [
    {
      title: `${counted(back.length, 'failure')} came back`,
      tone: 'bad',
      text: 'It happened again this week, after a lesson for it went live.',
      ...linksTo(back, ({ cameBack }) => `${counted(cameBack?.count ?? 0, 'run')} since`),
    },
    {
      title: `${counted(untaught.length, 'recurring failure')} without a lesson`,
      tone: 'unsure',
      text: 'Each happened this week, and has taught no shared lesson. Correct one of its runs, or write the lesson.',
      ...linksTo(untaught, ({ count }) => counted(count, 'run')),
    },
  ];
  return needs.filter(({ links }) => links?.length);
}
