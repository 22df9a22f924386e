import { readFileSync } from 'node:fs';
import { defineConfig, type Plugin } from 'vite';

// `build.license` covers only what scripts import.
const fontLicense: Plugin = {
  name: 'font-license',
  generateBundle() {
    const source = readFileSync(new URL('node_modules/@fontsource-variable/inter/LICENSE', import.meta.url));
    this.emitFile({ type: 'asset', fileName: 'font-license.txt', source });
  },
};

export default defineConfig({
  base: './',
  plugins: [fontLicense],
  build: {
    // The page ships inside @ace/server, which therefore needs no dependency on this app.
    outDir: '../../packages/server/studio-page',
    emptyOutDir: true,
    // The page's content security policy refuses data: URLs.
    assetsInlineLimit: 0,
    license: { fileName: 'licenses.md' },
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
