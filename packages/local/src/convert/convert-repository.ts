import { join } from 'node:path';
import { z } from 'zod';
import type { Fetching } from '../files/cache.ts';
import { downloadFile, downloadText } from '../files/download.ts';
import { hubUrl } from '../files/hub.ts';
import { readArchitecture, type TensorPlan } from './architecture.ts';
import { text } from './gguf-header.ts';
import { listTensors, type StoredTensor } from './safetensors.ts';
import { readTokenizer } from './tokenizer.ts';
import { parseSupported, unsupported } from './unsupported.ts';
import { type SourceTensor, writeGguf } from './write-gguf.ts';

const indexFile = 'model.safetensors.index.json';
const indexSchema = z.object({ weight_map: z.record(z.string(), z.string().regex(/^[\w.-]+\.safetensors$/)) });

// Checkpoints may keep a copy of tied embeddings, or rotary frequencies that follow from the configuration.
const redundant = /^lm_head\.weight$|\.rotary_emb\.inv_freq$/;

/** Downloads a hub model into `scratch` and returns the path of its conversion there. */
export async function convertRepository(repository: string, scratch: string, fetching: Fetching): Promise<string> {
  const read = (file: string): Promise<string | undefined> => downloadText(hubUrl(repository, file), fetching);
  const architecture = readArchitecture(await read('config.json'));
  const tokenizer = await readTokenizer(read, architecture.vocabularySize);
  const index = await read(indexFile);
  const shards = index === undefined ? undefined : parseSupported(indexSchema, indexFile, index).weight_map;
  if (shards) assertAllPlanned(Object.keys(shards), architecture.tensors);

  const stored = new Map<string, StoredTensor>();
  for (const file of new Set(shards ? Object.values(shards) : ['model.safetensors'])) {
    await downloadFile(hubUrl(repository, file), join(scratch, file), `${repository}/${file}`, fetching);
    for (const [name, tensor] of await listTensors(join(scratch, file))) stored.set(name, tensor);
  }
  assertAllPlanned([...stored.keys()], architecture.tensors);
  const sources = architecture.tensors.map((plan): SourceTensor => {
    const tensor = stored.get(plan.sourceName);
    if (tensor?.shape.join() !== plan.shape.join()) throw unsupported(`${plan.sourceName} is missing or misshapen`);
    return { ...plan, stored: tensor };
  });

  const path = join(scratch, 'model.gguf');
  const metadata = { ...architecture.metadata, 'general.name': text(repository), ...tokenizer };
  await writeGguf(path, metadata, sources, (doneBytes, totalBytes) => {
    fetching.signal.throwIfAborted();
    fetching.onProgress({ phase: 'convert', name: repository, doneBytes, totalBytes });
  });
  return path;
}

function assertAllPlanned(names: string[], plans: TensorPlan[]): void {
  const planned = new Set(plans.map((plan) => plan.sourceName));
  const extra = names.find((name) => !planned.has(name) && !redundant.test(name));
  if (extra) throw unsupported(`its weights include ${extra}`);
}
