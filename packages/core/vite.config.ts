import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

const entry = Object.fromEntries(
  Object.values(manifest.exports).map((paths) => [
    paths.default.slice('./dist/'.length, -'.js'.length),
    paths['ace-source'],
  ]),
);

/** Node spends most of an import on finding and reading files, so core ships as a few, with its libraries inside. */
export default defineConfig({
  logLevel: 'warn',
  build: {
    lib: { entry, formats: ['es'] },
    target: 'es2023',
    // Names and line breaks stay, so that a stack trace can be read.
    minify: false,
    sourcemap: true,
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    rolldownOptions: {
      output: {
        chunkFileNames: 'chunks/[name]-[hash].js',
        comments: false,
      },
    },
  },
});
