import { builtinModules } from 'node:module';
import { join } from 'node:path';
import { createContext, runInContext } from 'node:vm';
import { build, type Rolldown } from 'vite';
import { expect, it } from 'vitest';
import config from '../vite.config.ts';

const webGlobals = {
  AbortController,
  DOMException,
  TextEncoder,
  btoa,
  clearTimeout,
  console,
  crypto,
  performance,
  queueMicrotask,
  setTimeout,
  structuredClone,
};

it('bundles, dependencies included, with no Node module, and learns where there is no Node global', async () => {
  const nodeImports: string[] = [];
  const [bundle] = (await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [
      {
        name: 'find-node-imports',
        enforce: 'pre',
        resolveId: (id) => void ((id.startsWith('node:') || builtinModules.includes(id)) && nodeImports.push(id)),
      },
    ],
    build: {
      write: false,
      minify: false,
      lib: { entry: join(import.meta.dirname, '../src/index.ts'), formats: ['iife'], name: 'core' },
    },
  })) as Rolldown.RolldownOutput[];
  expect(nodeImports).toEqual([]);
  // The parsers are for `@ace/core/formats` alone, and would slow every app's start.
  expect(bundle?.output[0].moduleIds.filter((id) => /micromark|\/yaml\//.test(id))).toEqual([]);

  const program = `${bundle?.output[0].code}
    const reply = { key_insight: 'Be brief.', operations: [{ type: 'add', content: 'Be brief.' }] };
    const ace = core.createAce({ name: 'web', model: { generate: async () => ({ text: JSON.stringify(reply) }) } });
    ace.learn([{ input: 'Q', output: 'A', feedback: { comment: 'Too long.' } }]).then(() => ace.startRun({ input: 'Q' }));`;
  expect((await runInContext(program, createContext({ ...webGlobals }))).playbookText).toContain('- Be brief.');
});

it('reads Markdown and YAML as it is shipped, where there is no DOM', async () => {
  const [bundle] = (await build({
    configFile: false,
    logLevel: 'silent',
    resolve: config.resolve ?? {},
    build: {
      write: false,
      minify: false,
      lib: { entry: join(import.meta.dirname, '../src/formats/index.ts'), formats: ['iife'], name: 'formats' },
    },
  })) as Rolldown.RolldownOutput[];
  const skill = '---\nname: shop\ndescription: Sells.\n---\n## Q&amp;A\n- Be brief.';
  const program = `${bundle?.output[0].code}; formats.readPlaybook(${JSON.stringify(skill)}).file.bullets[0].section`;
  expect(runInContext(program, createContext({ ...webGlobals }))).toBe('shop / Q&A');
});
