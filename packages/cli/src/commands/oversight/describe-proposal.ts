import type { Operation, Proposal } from '@ace/core';
import { counted } from '../../shared/figures.ts';
import { oneLine, scopeText } from '../../shared/print.ts';
import { describeSources, indented, timeOf } from '../playbook/describe.ts';

/** Whoever approves a text must see all of it, so what a terminal would hide or act on is spelt out. */
const revealed = (text: string): string =>
  text.replace(
    /[^\P{Cc}\n]|[\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );

function actionOf(operation: Operation): string {
  const section = 'section' in operation && operation.section ? `"${revealed(operation.section)}"` : undefined;
  if (operation.type === 'add') return section ? `add to ${section}` : 'add';
  if (operation.type === 'update') return `rewrite ${operation.id}${section ? ` in ${section}` : ''}`;
  if (operation.type === 'retire' && operation.reason) return `retire ${operation.id} (${revealed(operation.reason)})`;
  return `${operation.type} ${'ids' in operation ? operation.ids.join(' and ') : operation.id}`;
}

/** They are screened as the lesson is, so one of them may be why it waits. */
function detailsOf(operation: Operation): string[] {
  if (operation.type !== 'add') return [];
  const { errorPattern, correctApproach, contexts = [] } = operation;
  return [
    ...(errorPattern ? [`Error pattern: ${errorPattern}`] : []),
    ...(correctApproach ? [`Correct approach: ${correctApproach}`] : []),
    ...contexts.map((context) => `Context: ${context}`),
  ];
}

export function describeProposal(proposal: Proposal): string {
  const { id, scope, status, operation, replaces, reasons, runIds, support, isServed, createdAt } = proposal;
  const content = 'content' in operation ? operation.content : undefined;
  const sign = content !== undefined || operation.type === 'retire' ? '-' : operation.type === 'restore' ? '+' : ' ';
  const facts = [
    `scope ${scopeText(scope)}`,
    timeOf(createdAt),
    ...describeSources(runIds),
    ...(support > 0 ? [counted(support, 'user')] : []),
    `--seen ${proposal.seen}`,
  ];
  const notices = {
    waiting: [],
    stale: ['  Stale: a lesson that it would change has changed since. It can only be rejected.'],
    rejected: ['  Rejected. It can still be approved. That needs its --seen.'],
  };
  return [
    `${id}  ${isServed ? "a user's own lesson" : oneLine(actionOf(operation))}`,
    `  ${facts.join(', ')}`,
    ...reasons.map((reason) => `  ${isServed ? 'Not shared' : 'Held'}: ${oneLine(reason)}`),
    ...notices[status],
    ...replaces.map((bullet) => indented(revealed(bullet.content), `  ${sign} `)),
    ...(content === undefined ? [] : [content, ...detailsOf(operation)]).map((text) =>
      indented(revealed(text), '  + '),
    ),
  ].join('\n');
}
