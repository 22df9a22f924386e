import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readExamples } from '@ace/cli';

/** Fewer rows load so fast that one garbage collection decides the ratio. */
const sizes = [100_000, 400_000] as const;
const repeats = 3;
/** Linear growth gives 4, and quadratic growth 16. */
const maxRatio = 6;

const text = (index: number): string => `Ticket ${index}: my "card" was declined, twice.\nWhat can I do about it?`;
const formats = {
  csv: {
    header: 'text,category\n',
    row: (index: number) => `"${text(index).replaceAll('"', '""')}",team-${index % 77}`,
  },
  jsonl: { header: '', row: (index: number) => JSON.stringify({ text: text(index), category: `team-${index % 77}` }) },
};

/** The least CPU time of several loads, in milliseconds. */
async function timeLoading(path: string, size: number): Promise<number> {
  const times: number[] = [];
  for (let repeat = 0; repeat < repeats; repeat += 1) {
    const before = process.cpuUsage();
    const rows = await readExamples(path);
    const { user, system } = process.cpuUsage(before);
    if (rows.length !== size) throw new Error(`${rows.length} of ${size} rows were loaded.`);
    times.push((user + system) / 1000);
  }
  return Math.min(...times);
}

/** Throws unless four times the rows load in about four times the time. */
export async function measureLoadRows(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'ace-rows-'));
  try {
    for (const [format, { header, row }] of Object.entries(formats)) {
      const path = join(folder, `rows.${format}`);
      const measure = (size: number): Promise<number> => {
        writeFileSync(path, header + Array.from({ length: size }, (_, index) => row(index)).join('\n'));
        return timeLoading(path, size);
      };
      const [small, large] = [await measure(sizes[0]), await measure(sizes[1])];
      const times = `${sizes[0]} rows in ${Math.round(small)} ms, ${sizes[1]} in ${Math.round(large)} ms`;
      console.log(`${format}: ${times}, ratio ${(large / small).toFixed(1)}`);
      if (large / small > maxRatio) throw new Error(`Loading ${format} grows faster than the number of rows.`);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
