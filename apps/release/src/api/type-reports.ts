import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import { entryPoints } from '../packages.ts';

type EntryPoint = (typeof entryPoints)[number];

const silent = { default: { logLevel: ExtractorLogLevel.None } };

function configFor({ owner, types }: EntryPoint, reportFolder: string): ExtractorConfig {
  const compilerOptions = { module: 'nodenext', lib: ['es2024'], types: ['node'], strict: true, skipLibCheck: true };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(owner.folder, 'package.json'),
    configObject: {
      projectFolder: owner.folder,
      mainEntryPointFilePath: types,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [types] } },
      apiReport: {
        enabled: true,
        reportFileName: 'report',
        reportFolder,
        reportTempFolder: reportFolder,
        includeForgottenExports: true,
      },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  });
}

/** Without comments, or the way in which a type is imported: neither is part of the API. */
function declarationsIn(report: string): string {
  const code = report.slice(report.indexOf('```ts') + 5, report.lastIndexOf('```'));
  const bare = code.replace(/^ *\/\/ .*\n|^ *\/\*\*[\s\S]*?\*\/\n/gm, '').replace(/^import type /gm, 'import ');
  return `${bare.trim()}\n`;
}

/** One for each entry point, from the built declarations, by file name. */
export function typeReports(): Record<string, string> {
  const folder = mkdtempSync(join(tmpdir(), 'ace-api-'));
  const reports: Record<string, string> = {};
  try {
    for (const [owner, entries] of Map.groupBy(entryPoints, (entry) => entry.owner)) {
      let compilerState: CompilerState | undefined;
      for (const entry of entries) {
        const config = configFor(entry, folder);
        compilerState ??= CompilerState.create(config, { additionalEntryPoints: entries.map(({ types }) => types) });
        const { succeeded } = Extractor.invoke(config, {
          compilerState,
          localBuild: true,
          messageCallback(message) {
            message.handled = message.category === 'console';
          },
        });
        if (!succeeded) throw new Error(`API Extractor could not read ${entry.specifier}, in ${owner.folder}.`);
        const name = entry.specifier.replace('@ace/', '').replace('/', '.');
        reports[`${name}.api.txt`] = declarationsIn(readFileSync(join(folder, 'report.api.md'), 'utf8'));
      }
    }
    return reports;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
