import { nameSchema } from '../playbook/scope.ts';

/** The id, if it is one that a store can index. Most calls have none, and a failed parse is slow. */
export const asName = (id: string | undefined): string | undefined =>
  id === undefined ? undefined : nameSchema.safeParse(id).data;
