import { AceError } from '@ace/core';

/** For `import(name).catch(…)`, the form in which bundlers let a missing package pass. */
export function missingPeer(name: string): (cause: unknown) => never {
  return (cause) => {
    throw new AceError('missing-dependency', `The package ${name} could not be loaded. Run: npm install ${name}`, {
      cause,
    });
  };
}
