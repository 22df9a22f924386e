import { type Context, createContext, use } from 'react';
import type { Access, Scope } from '../api/types.ts';

export interface Session {
  access: Access;
  /** The scope on show. */
  scope: Scope;
  isAdmin: boolean;
  mayEdit: boolean;
}

export const SessionContext: Context<Session> = createContext(undefined as unknown as Session);

export const useSession = (): Session => use(SessionContext);

export const isWithin = (scope: Scope, upper: Scope): boolean => upper.every((part, index) => part === scope[index]);

/** A link within the page. A scope is one `scope` parameter for each part, so a part may hold any character. */
export function linkTo(view: string, scope: Scope, query: Record<string, string | number> = {}): string {
  const search = new URLSearchParams(scope.map((part) => ['scope', part]));
  for (const [name, value] of Object.entries(query)) if (value !== '') search.set(name, String(value));
  return `/${view}${search.size > 0 ? `?${search}` : ''}`;
}
