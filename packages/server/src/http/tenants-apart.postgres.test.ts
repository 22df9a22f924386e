import { openPostgres, usePostgres } from '../../../sql/test/use-postgres.ts';
import { testTenantsApart } from '../../test/tenants-apart.ts';

const server = await usePostgres();

testTenantsApart(() => openPostgres(server.url));
