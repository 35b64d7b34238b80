import { groupBy } from '../../core/groups.ts';
import type { Node } from '../../languages/program.ts';
import { bindingOf, isLocal, unitOf } from '../../semantic/bindings.ts';
import { argumentsOf, isIncrement, numberOf } from '../../semantic/expressions.ts';
import { mentions } from '../../semantic/keys.ts';
import { isStatement } from '../../semantic/statements.ts';
import { child, enclosing, find } from '../../syntax/nodes.ts';
import { codeOf, hasComment, matchAt, sourceTool, wordsOf } from '../match.ts';
import { returnSkipping } from '../shared/resources.ts';
import type { Match } from '../tool.ts';

/** Names of flags and counters that say that work is under way. */
const UNDER_WAY = /ing\b|\b(busy|locked|progress|flight|active|depth|level|nest\w*|wait)\b/;

/** Words for an owner that is gone, whose state nothing reads again. */
const ABANDONED = /\b(disposed|destroyed|(un)?mounted)\b/;

/** A statement that raises or lowers a flag or a counter. */
interface Step {
  node: Node;
  state: Node;
  raises: boolean;
}

function directionOf(node: Node): boolean | undefined {
  const value = node.kind === 'call' ? argumentsOf(node).find((_, __, all) => all.length === 1) : child(node, 'value');
  if (isIncrement(node)) return node.op === '++';
  if (node.op === '+=' || node.op === '-=') return numberOf(value) === 1 ? node.op === '+=' : undefined;
  const isSet = node.kind === 'call' ? /^set[A-Z_]/.test(node.name ?? '') : node.op === '=' && !node.declares;
  return isSet && value?.kind === 'boolean' ? /true/i.test(codeOf(value)) : undefined;
}

function stepAt(node: Node): Step[] {
  const raises = isStatement(node) ? directionOf(node) : undefined;
  const state = child(node, 'callee') ?? child(node, 'target') ?? node.children[0];
  if (raises === undefined || !state || !UNDER_WAY.test(wordsOf(codeOf(state)))) return [];
  return node.kind !== 'call' && isLocal(bindingOf(state)) ? [] : [{ node, state, raises }];
}

function skippedReset(steps: Step[]): Match[] {
  return steps.flatMap(({ node, state, raises }) => {
    const unit = unitOf(node);
    const resets = raises
      ? steps.filter((step) => !step.raises && step.node.start > node.start && step.node.end <= unit.end)
      : [];
    // Where only the failures reset it, success is meant to leave it set.
    const isUsual = resets.some(
      (reset) => reset.node.parent === node.parent || enclosing(reset.node, 'finally')?.parent?.parent === node.parent,
    );
    const exit = isUsual
      ? returnSkipping(
          node,
          resets.map((reset) => reset.node),
        )
      : undefined;
    const test = exit && child(enclosing(exit, 'if'), 'condition');
    // A test of the flag itself shows that other code has lowered it.
    if (test && (ABANDONED.test(wordsOf(codeOf(test))) || mentions(test, state))) return [];
    // What it returns through may reset it, or leave the page.
    return exit && !hasComment(exit) && !find(exit, ({ kind }) => kind === 'call')
      ? matchAt(exit, { set: node, line: `${node.line}`, reset: resets.at(-1)?.node ?? state })
      : [];
  });
}

export const unrestoredState = sourceTool(
  'unrestored-state',
  'An early return skips the statement that resets a flag or a counter.',
  (_, code) => {
    const steps = [...code.all('assign'), ...code.all('unary'), ...code.all('call')].flatMap(stepAt);
    return [...groupBy(steps, ({ state }) => codeOf(state)).values()].flatMap(skippedReset);
  },
);
