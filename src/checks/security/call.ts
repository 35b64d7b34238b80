import * as v from 'valibot';
import { subjectOf } from '../../frameworks/match.ts';
import { operandsOf } from '../../frameworks/operands.ts';
import { Patterns } from '../../frameworks/schema.ts';
import { moduleOf } from '../../project/index.ts';
import { excerpt } from '../../syntax/nodes.ts';
import type { SourceTool } from '../tool.ts';
import { searchedIn, usesOf } from './api/uses.ts';
import { isFixed, valuesOf } from './api/values.ts';

const Arguments = v.strictObject({ to: Patterns, fixed: v.optional(v.boolean()) });

export const call: SourceTool<v.InferOutput<typeof Arguments>> = {
  name: 'call',
  description:
    'Finds the calls, assignments and keys that `to` names as flow patterns, under any alias. Captures `$call`, and as `$value` each constant that the pattern selects. With `fixed`, only where it selects bytes that never vary.',
  args: Arguments,
  find(source, { to, fixed }) {
    const module = moduleOf(source);
    if (!module) return [];
    return usesOf(searchedIn(source), to).flatMap(({ node, pattern }) => {
      const operands = node.kind === 'call' && pattern.operands.length === 0 ? [] : operandsOf(node, pattern);
      if (fixed && !operands.some((operand) => isFixed(operand))) return [];
      const name = node.kind === 'pair' ? (node.name ?? '') : excerpt(module.program, subjectOf(node) ?? node);
      const values = fixed ? [] : operands.flatMap((operand) => valuesOf(module, operand));
      return (values.length > 0 ? values : ['']).map((value) => ({ line: node.line, captures: { call: name, value } }));
    });
  },
};
