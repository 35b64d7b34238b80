import type { Step } from '../../core/finding.ts';
import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import type { Module } from '../../project/index.ts';
import { baseOf } from '../../semantic/expressions.ts';
import { child, excerpt } from '../../syntax/nodes.ts';
import { capture, judged, quote } from '../match.ts';
import { placeAt, stepAt } from '../project/change.ts';
import type { Match } from '../tool.ts';
import type { Failure } from './paths.ts';

/** Why a value can be null. */
export interface Evidence {
  /** Ends the sentence "`user.name` fails when …". */
  reason: string;
  steps: Step[];
  /** Otherwise the model is asked. */
  sure: boolean;
}

export function nullWord(node: Node): string {
  return traitsOf(node).nullName;
}

/** The end of a long chain says more than its start. */
export function shortly(node: Node): string {
  let base = quote(node, 200).length > 60 ? baseOf(node) : undefined;
  while (base && (base.role === 'callee' || node.end - base.end < 10)) base = baseOf(base);
  return base ? `…${excerpt(node.program, { ...node, start: base.end }, 40).trim()}` : quote(node);
}

function describeUse({ use }: Failure): string {
  if (use.kind === 'loop') return `The loop over \`${shortly(child(use, 'value') ?? use)}\``;
  return `\`${shortly(use)}\``;
}

export function report(module: Module, failure: Failure, { reason, steps, sure }: Evidence): Match {
  const { value, use, inside } = failure;
  const operation = describeUse(failure) + (inside ? `, which uses the value at ${placeAt(inside, module)},` : '');
  const captures = capture({ value: shortly(value), use: shortly(use), operation, reason });
  const question = `Can \`${captures.value}\` be ${nullWord(use)} when \`${captures.use}\` runs?`;
  const flow = [...steps, stepAt({ module, node: inside ? use : value }, module, `can be ${nullWord(use)} here`)];
  if (inside) flow.push(stepAt(inside, module, 'fails'));
  return { line: value.endLine, captures, flow, ...judged(sure, question) };
}
