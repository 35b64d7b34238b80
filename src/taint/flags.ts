import { memo } from '../core/memo.ts';
import { soundsLikeSanitiser } from '../frameworks/guesses.ts';
import type { Mask } from '../frameworks/kinds.ts';
import type { Node } from '../languages/program.ts';
import { argumentsFor } from '../project/index.ts';
import { parameterOf } from '../semantic/bindings.ts';
import { conditionsAt } from '../semantic/conditions.ts';
import { type Constant, constantOf } from '../semantic/constants.ts';
import { sidesOf } from '../semantic/expressions.ts';
import type { Condition } from '../semantic/graph.ts';
import { child, walk } from '../syntax/nodes.ts';
import type { Frame } from './analysis.ts';

const sanitisersIn = memo((definition: Node): Node[] => {
  const calls: Node[] = [];
  walk(definition, (node) => {
    if (node.kind === 'call' && soundsLikeSanitiser(node.name)) calls.push(node);
  });
  return calls;
});

/** The constant that a name holds in this call, as an argument or a default value. */
function constantIn(frame: Frame | undefined, node: Node | undefined): Constant | undefined {
  const parameter = node && parameterOf(node);
  if (!frame || parameter?.parent !== frame.callee.node) return node && constantOf(node);
  const [given] = argumentsFor(frame.call, frame.callee).get(parameter) ?? [];
  return given ? constantIn(frame.caller, given) : constantIn(undefined, child(parameter, 'value'));
}

function holdsIn(frame: Frame, { test, holds, subject }: Condition): boolean {
  const [left, right] = subject ? [subject, test] : /^[=!]==?$/.test(test.op ?? '') ? sidesOf(test) : [test];
  const value = left && parameterOf(left) ? constantIn(frame, left) : undefined;
  if (value === undefined) return false;
  return (right ? (value === constantOf(right)) !== !!test.op?.startsWith('!') : !!value) === holds;
}

/** The sinks that a function probably escapes its result for because this call asks it to, as in `raw ? text : escape(text)`. */
export function escapedByFlag(frame: Frame): Mask {
  if (!child(frame.callee.node, 'parameter')) return 0;
  return sanitisersIn(frame.callee.node)
    .filter((call) => conditionsAt(call).some((condition) => holdsIn(frame, condition)))
    .reduce((mask, { name }) => mask | soundsLikeSanitiser(name), 0);
}
