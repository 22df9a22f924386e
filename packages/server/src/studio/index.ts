import { fileURLToPath } from 'node:url';
import { servePage } from './serve-page.ts';

/** Serves the files of Studio's page from `/`, and gives `undefined` for any other request. Node only. */
export const studioAssets: (request: Request) => Promise<Response | undefined> = servePage(
  fileURLToPath(new URL('../../studio-page', import.meta.url)),
);
