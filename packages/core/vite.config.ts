import { defaultClientConditions, defineConfig, type Plugin } from 'vite';
import manifest from './package.json' with { type: 'json' };

const entry = Object.fromEntries(
  Object.values(manifest.exports).map((paths) => [
    paths.default.slice('./dist/'.length, -'.js'.length),
    paths['ace-source'],
  ]),
);

/** The phone library's data is JSON written as code, which takes longer to load than the JSON does. */
const phoneDataAsJson: Plugin = {
  name: 'phone-data-as-json',
  transform(code, id) {
    if (!id.endsWith('/metadata.min.json.js')) return undefined;
    const json = JSON.stringify(JSON.parse(code.slice(code.indexOf('export default') + 'export default'.length)));
    return { code: `export default JSON.parse(${JSON.stringify(json)});`, map: null };
  },
};

/** Node spends most of an import on finding and reading files, so core ships as a few, with its libraries inside. */
export default defineConfig({
  logLevel: 'warn',
  plugins: [phoneDataAsJson],
  // The Markdown parser's build for browsers needs a DOM, and that for workers does not.
  resolve: { conditions: ['worker', ...defaultClientConditions] },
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
