import { decisionRaces } from '../../../core/test/races.ts';
import { openPostgres, usePostgres } from '../../test/use-postgres.ts';

const server = await usePostgres();

decisionRaces(() => openPostgres(server.url));
