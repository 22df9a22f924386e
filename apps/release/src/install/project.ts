import { once } from 'node:events';
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { type ExecaMethod, execa } from 'execa';
import { root } from '../packages.ts';

/** A user's app, outside the checkout. */
export interface Project extends Disposable {
  folder: string;
  run: ExecaMethod<{ stdin: 'ignore' }>;
  /** The paths that were asked of the registry of the `@ace` scope. */
  registryRequests: string[];
}

/** `node` is the program on which everything in the project runs. It starts with the files of these folders. */
export async function createProject(node: string, sources: string[]): Promise<Project> {
  const registryRequests: string[] = [];
  const registry = createServer((request, response) => {
    registryRequests.push(request.url ?? '');
    response.writeHead(404).end();
  });
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  const { port } = registry.address() as AddressInfo;

  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ace-install-')));
  for (const source of sources) cpSync(join(import.meta.dirname, '../..', source), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ name: 'app', private: true, type: 'module' }));
  writeFileSync(join(folder, '.npmrc'), `@ace:registry=http://127.0.0.1:${port}/\n`);

  const outside = (process.env.PATH ?? '').split(delimiter).filter((path) => !path.startsWith(root));
  const inherited = Object.entries(process.env).filter(([name]) => !/^(ACE_|NODE_PATH$)/.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    // For the installs that a build makes in folders of its own.
    'npm_config_@ace:registry': `http://127.0.0.1:${port}/`,
    PATH: [join(folder, 'node_modules/.bin'), dirname(node), ...outside].join(delimiter),
  };
  return {
    folder,
    run: execa({ cwd: folder, env, extendEnv: false, stdin: 'ignore' }),
    registryRequests,
    [Symbol.dispose]() {
      registry.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
