import type { UseQueryResult } from '@tanstack/react-query';
import { useLive } from '../api/hooks.ts';
import type { Today } from '../api/types.ts';
import { useSession } from '../shell/session.ts';

export function useToday(): UseQueryResult<Today> {
  return useLive('getToday', { scope: useSession().scope }, {}, { everyMs: 5000 });
}
