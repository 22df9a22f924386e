import { type AxACEPlaybook, ai, ax, playbook } from '@ax-llm/ax';
import { type App, apiKey } from './subjects.ts';
import { bullets, instructions } from './workload.ts';

function axPlaybook(): AxACEPlaybook {
  const now = new Date().toISOString();
  const counts = { helpfulCount: 0, harmfulCount: 0 };
  const all = bullets.map((bullet, index) => ({
    ...bullet,
    ...counts,
    id: `b-${index}`,
    createdAt: now,
    updatedAt: now,
  }));
  const sections = Object.fromEntries(Map.groupBy(all, ({ section }) => section));
  return { version: 1, sections, stats: { ...counts, bulletCount: all.length, tokenEstimate: 0 }, updatedAt: now };
}

/** Ax writes its playbook into the program's instruction once. It records no run and reads no store. */
export function axApp(origin: string, { hasPlaybook }: { hasPlaybook: boolean }): App {
  const model = ai({ name: 'openai', apiKey, apiURL: `${origin}/v1` });
  const program = ax('question:string -> answer:string', { description: instructions });
  if (hasPlaybook) playbook(program, { studentAI: model, initialPlaybook: axPlaybook() }).applyTo();
  return {
    generate: async (question) => (await program.forward(model, { question }, { stream: false })).answer,
    async *stream(question) {
      for await (const { delta } of program.streamingForward(model, { question })) yield delta.answer ?? '';
    },
  };
}
