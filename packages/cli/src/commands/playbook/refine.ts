import type { Consolidation } from '@ace/core';
import { overviewOf } from '@ace/core/inspect';
import type { Command } from 'commander';
import { withAce } from '../../session/with-ace.ts';
import type { Io } from '../../shared/io.ts';
import { addModelOptions, type ModelOptions } from '../../shared/model-options.ts';
import { note, oneLine, printResult } from '../../shared/print.ts';
import { describeRevision } from './describe.ts';
import { type LimitOptions, limitOption, playbookCommand } from './playbook-command.ts';

function describeConsolidations(consolidations: Consolidation[] | undefined): string[] {
  if (consolidations?.length === 0) return ['No three learned lessons look like cases of a general one.'];
  const outcomes = { merged: 'Merged', waiting: 'Proposed to merge', refused: 'Did not merge' };
  return (consolidations ?? []).flatMap(({ ids, content, outcome, reason }) => [
    `${outcomes[outcome]} ${ids.join(', ')}${reason ? `: ${oneLine(reason)}` : ''}`,
    ...(content ? [`  ${oneLine(content, 300)}`] : []),
  ]);
}

export function addRefineCommand(program: Command, io: Io): void {
  const command = playbookCommand(
    program,
    'refine',
    'combine duplicates, retire harmful lessons and prune to a limit',
    'ace refine',
    'ace refine --max-playbook-tokens 5000',
    'ace refine --consolidate --model openai:gpt-5-mini',
  )
    .addOption(limitOption("prune this scope to this size, once (default: the policy's limit)"))
    .option('--consolidate', 'first merge narrow lessons into general ones, each tried on the runs that taught it');
  addModelOptions(command, ['reflector', 'placement']).action(
    ({ maxPlaybookTokens, consolidate, ...options }: LimitOptions & ModelOptions & { consolidate?: boolean }) =>
      withAce(
        io,
        // ACE_MODEL may be set for other commands, and this one calls no model unless it is asked to.
        consolidate ? options : { ...options, model: undefined },
        { policy: maxPlaybookTokens ? { maxPlaybookTokens } : {}, roles: consolidate ? ['curator', 'trial'] : [] },
        async ({ ace, scope, playbook, loadModels }) => {
          if (consolidate) await loadModels();
          const result = await playbook.refine({ consolidate });
          const { revision, changes, consolidations } = result;
          printResult(io, options, result, () =>
            [...describeConsolidations(consolidations), describeRevision(revision, changes)].join('\n'),
          );
          const { tokens, ...limits } = await overviewOf(ace, scope);
          const limit = maxPlaybookTokens ?? limits.maxPlaybookTokens;
          if (limit === undefined || tokens <= limit) return;
          const cure = "A person's lessons are never pruned: take some out with `ace retire`.";
          note(io, `warning: The playbook still takes ${tokens} tokens, over the limit of ${limit}. ${cure}`);
        },
      ),
  );
}
