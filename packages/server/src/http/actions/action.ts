import type { Ace, Playbook, Scope } from '@ace/core';
import type { z } from 'zod';
import type { Agent } from '../../agent/agent.ts';
import type { ApiOutput, RouteName, routes } from '../../api/routes.ts';
import type { Access } from '../keys.ts';
import type { Lines } from '../stream-lines.ts';

export interface Call {
  ace: Ace;
  access: Access;
  /** One that the key covers. */
  scope: Scope;
  playbook: Playbook;
  agent: Agent;
  /** Who is calling, for the history. */
  by: string | undefined;
  /** From the path. */
  id: string;
  /** For a streamed route. */
  lines?: Lines;
  openApi(): Record<string, unknown>;
}

type Action<Name extends RouteName> = (
  call: Call,
  input: z.output<(typeof routes)[Name]['input']>,
) => Promise<ApiOutput<Name>>;

/** What answers each of a group of routes. */
export type Actions<Routes> = { [Name in keyof Routes & RouteName]: Action<Name> };

export const nothing = (): Record<string, never> => ({});
