export { copyStore } from './copy/copy-store.ts';
