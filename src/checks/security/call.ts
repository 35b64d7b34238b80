import * as v from 'valibot';
import { memo } from '../../core/memo.ts';
import { matchesAt, subjectOf } from '../../frameworks/match.ts';
import { Models } from '../../frameworks/models.ts';
import { Patterns } from '../../frameworks/schema.ts';
import { excerpt } from '../../syntax/nodes.ts';
import type { SourceTool } from '../tool.ts';

const modelsFor = memo((to: string[]) => new Models([], [{ sinks: { custom: to } }]));

export const call: SourceTool<{ to: string[] }> = {
  name: 'call',
  description: 'Finds calls of the functions that `to` names as flow patterns, under any alias. Captures `$call`.',
  args: v.strictObject({ to: Patterns }),
  find({ program }, { to }) {
    if (!program) return [];
    return [...program.all('call'), ...program.all('pair'), ...program.all('assign')]
      .filter((node) => !node.declares && matchesAt('sinks', node, modelsFor(to)).length > 0)
      .map((node) => ({ line: node.line, captures: { call: excerpt(program, subjectOf(node) ?? node) } }));
  },
};
