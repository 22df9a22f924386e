import { decisionRaces } from '../../../core/test/races.ts';
import { openStore, temporaryFile } from '../../test/temporary-files.ts';

decisionRaces(() => openStore(temporaryFile()));
