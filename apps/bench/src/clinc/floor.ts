import { readFileSync } from 'node:fs';
import { type AceError, createAce, type Embedder, memoryStore, type Playbook } from '@ace/core';
import { localEmbedder } from '@ace/local';
import { mean, scoreInterval } from '../../../../packages/core/src/stats/intervals.ts';
import { withInterval } from '../baselines/compare-arms.ts';
import { type Row, readClinc } from './rows.ts';

interface Options {
  data?: string;
  playbook?: string;
  embedder?: string;
  test?: boolean;
}

type Teach = (playbook: Playbook) => Promise<unknown>;

const standInsPerLabel = 10;
const groups = ['banking', 'unrelated domains', 'credit cards', 'out of scope'] as const;
type Group = (typeof groups)[number];
const targets: Partial<Record<Group, { text: string; isMet: (share: number) => boolean }>> = {
  banking: { text: '95% or more', isMet: (share) => share >= 0.95 },
  'unrelated domains': { text: '15% or fewer', isMet: (share) => share <= 0.15 },
};

function groupOf({ domain }: Row): Group {
  if (domain === undefined) return 'out of scope';
  if (domain === 'credit_cards') return 'credit cards';
  return domain === 'banking' ? domain : 'unrelated domains';
}

/** Training rows in the form that the compact prompts give a lesson. `train` adds contexts; live learning does not. */
function standIns(train: Row[], hasContexts: boolean): Teach {
  const banking = train.filter((row) => groupOf(row) === 'banking');
  const rows = [...Map.groupBy(banking, ({ label }) => label).values()].flatMap((all) =>
    all.slice(0, standInsPerLabel),
  );
  return (playbook) =>
    playbook.apply(
      rows.map(({ input, label }) => ({
        type: 'add',
        content: `When ${input}, answer ${label}.`,
        ...(hasContexts && { contexts: [input] }),
      })),
    );
}

async function describeFloor(teach: Teach, rows: Row[], embedder: Embedder | undefined): Promise<string[]> {
  // No deadline may turn the embedder's figure into that of words.
  const patient = { deadlineMs: 600_000, learning: 'external' } as const;
  const ace = createAce({ name: 'clinc', store: memoryStore(), embedder, select: { maxBullets: 1 }, ...patient });
  const errors: AceError[] = [];
  ace.on('error', (error) => errors.push(error));
  const blockFor = async (input: string): Promise<string> => (await ace.startRun({ input })).playbookText;
  try {
    const playbook = ace.playbook();
    await teach(playbook);
    const lockedAlone = await blockFor('');
    const sent = new Map(groups.map((group) => [group, [] as number[]]));
    const nearest = { right: 0, withheld: 0 };
    for (const row of rows) {
      const isSent = (await blockFor(row.input)) !== lockedAlone;
      sent.get(groupOf(row))?.push(Number(isSent));
      const [first] = groupOf(row) === 'banking' ? await playbook.search(row.input, { limit: 1 }) : [];
      if (first?.content.match(/\w+/g)?.includes(row.label)) {
        nearest.right += 1;
        nearest.withheld += Number(!isSent);
      }
      if (errors[0]) throw errors[0];
    }
    const bullets = (await playbook.export()).bullets.filter(({ status }) => status === 'active');
    return [
      `${bullets.length} lessons. Inputs that get a lesson, in percent, with 95% intervals:`,
      ...[...sent].map(([group, scores]) => {
        const target = targets[group];
        const verdict = target ? `; ${target.text}: ${target.isMet(mean(scores)) ? 'met' : 'missed'}` : '';
        return `${group}: ${withInterval(mean(scores), scoreInterval(scores))} of ${scores.length}${verdict}`;
      }),
      `The nearest lesson names the label for ${nearest.right} banking inputs. Of those, ${nearest.withheld} get none.`,
    ];
  } finally {
    await ace.close();
  }
}

export async function measureFloor({ data, playbook, embedder: source, test }: Options): Promise<void> {
  if (!data) throw new Error('Name the folder that holds clinc150/ with --data or ACE_DATA_DIR.');
  const clinc = readClinc(data);
  const file = playbook && readFileSync(playbook, 'utf8');
  const arms: Record<string, Teach> =
    file === undefined
      ? {
          'Stand-ins that no model wrote': standIns(clinc.train, false),
          'The same stand-ins, with contexts': standIns(clinc.train, true),
        }
      : { [String(playbook)]: (empty) => empty.import(file) };
  const split = test ? 'test' : 'validation';
  const embedder = source === 'none' ? undefined : localEmbedder(source);
  try {
    for (const [name, teach] of Object.entries(arms)) {
      const lines = await describeFloor(teach, clinc[split], embedder);
      console.log([`${name}; ${split} rows; ${embedder?.id ?? 'words alone'}`, ...lines].join('\n  '));
    }
  } finally {
    await embedder?.close();
  }
}
