import { servePage } from './serve-page.ts';

/** Serves the files of Studio's page from `/`, and gives `undefined` for any other request. */
export const studioAssets = (request: Request): Promise<Response | undefined> => servePage(request);
