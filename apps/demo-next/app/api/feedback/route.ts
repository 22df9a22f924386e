export { feedback as POST } from '../../../lib/ace.ts';
