export { placeMarkdown } from './markdown-block.ts';
export { type ReadResult, readPlaybook } from './read-playbook.ts';
export { placeSkill } from './skill.ts';
export { readSyncFile, writeSyncFile } from './sync-yaml.ts';
export { type Format, formats } from './types.ts';
export { writePlaybook } from './write-playbook.ts';
