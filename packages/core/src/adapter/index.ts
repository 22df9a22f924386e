export { isPlaybookText } from '../playbook/render.ts';
export { hasRoomForCacheMark, thinkingAlias } from './claude.ts';
export { withSchemaFallback } from './schema-fallback.ts';
