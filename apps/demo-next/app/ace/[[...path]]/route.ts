export { studio as GET, studio as POST } from '../../../lib/ace.ts';
