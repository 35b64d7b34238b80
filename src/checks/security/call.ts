import * as v from 'valibot';
import { child, excerpt } from '../../syntax/nodes.ts';
import type { SourceTool } from '../tool.ts';
import { PatternSet } from '../../taint/patterns.ts';
import { usesMatching } from '../../taint/sinks.ts';
import { Patterns } from './flow.ts';

export const call: SourceTool<{ to: string[] }> = {
  name: 'call',
  description: 'Finds calls of the functions that `to` names as flow patterns, under any alias. Captures `$call`.',
  args: v.strictObject({ to: Patterns }),
  find({ program }, { to }) {
    if (!program) return [];
    return usesMatching(program, new PatternSet().add(to, undefined)).map(({ node }) => ({
      line: node.line,
      captures: { call: excerpt(program, child(node, 'callee') ?? node) },
    }));
  },
};
