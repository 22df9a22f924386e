import { openPostgres, usePostgres } from '../../../sql/test/use-postgres.ts';
import { testStoredEvidence } from '../../test/stored-evidence.ts';

const server = await usePostgres();

testStoredEvidence(() => openPostgres(server.url));
