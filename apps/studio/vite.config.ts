import { globSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, type Plugin } from 'vite';

// `build.license` covers only what scripts import.
const fontLicense: Plugin = {
  name: 'font-license',
  generateBundle() {
    const source = readFileSync(new URL('node_modules/@fontsource-variable/inter/LICENSE', import.meta.url));
    this.emitFile({ type: 'asset', fileName: 'font-license.txt', source });
  },
};

// The server imports the page as one module, which a user's bundler takes along as it would no folder.
const asModule: Plugin = {
  name: 'as-module',
  writeBundle({ dir = '' }) {
    const paths = globSync('**', { cwd: dir }).filter((path) => statSync(join(dir, path)).isFile());
    const files = paths.map((path) => [path.replaceAll('\\', '/'), readFileSync(join(dir, path), 'base64')]);
    rmSync(join(dir, 'assets'), { recursive: true });
    writeFileSync(join(dir, 'files.js'), `export const files = ${JSON.stringify(Object.fromEntries(files))};\n`);
  },
};

export default defineConfig({
  base: './',
  plugins: [fontLicense, asModule],
  build: {
    // The page ships inside @ace/server, which therefore needs no dependency on this app.
    outDir: '../../packages/server/studio-page',
    emptyOutDir: true,
    // The page's content security policy refuses data: URLs.
    assetsInlineLimit: 0,
    // One script, since the client finds the API from its address.
    chunkSizeWarningLimit: 700,
    license: { fileName: 'licenses.md' },
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
