import { AceError } from '@ace/core';

export async function importPeer<Module>(name: string, load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (cause) {
    const isAbsent = cause instanceof Error && cause.message.includes(`Cannot find package '${name}'`);
    const problem = isAbsent ? 'is not installed' : `could not be loaded (${String(cause)})`;
    throw new AceError('missing-dependency', `The package ${name} ${problem}. Run: npm install ${name}`, { cause });
  }
}
