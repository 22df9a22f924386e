import { vi } from 'vitest';
import type { Major } from './majors.ts';

/** The package as it loads in an app that has installed this major as `ai`. */
export async function adapterOn({ ai }: Major): Promise<typeof import('../src/index.ts')> {
  vi.resetModules();
  vi.doMock('ai', () => ai);
  return import('../src/index.ts');
}
