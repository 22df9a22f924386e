import { adapterBundle } from '@ace/adapter-kit/bundle';
import manifest from './package.json' with { type: 'json' };

export default adapterBundle(manifest);
