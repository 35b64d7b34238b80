import type { Node } from '../../languages/program.ts';
import { type Binding, bindingOf, isLocal, isThis } from '../../semantic/bindings.ts';
import {
  isCall,
  isIncrement,
  isLiteral,
  isPlace,
  isPure,
  numberOf,
  rootOf,
  unwrap,
} from '../../semantic/expressions.ts';
import { mentions, same } from '../../semantic/keys.ts';
import { isCaught, isDiscarded, neighbourOf } from '../../semantic/statements.ts';
import { child, find, walk } from '../../syntax/nodes.ts';
import { codeOf, isC, judged, matchAt, sourceTool, wordsOf } from '../match.ts';
import { isErrorVariable } from '../shared/errors.ts';
import { libraryCall } from '../shared/library-calls.ts';
import { isPlainLocal, isUnread, readsOf, unreadStore } from '../shared/reads.ts';

import type { Match } from '../tool.ts';

/** How many statements are searched for a second assignment to a field. */
const MOST_STATEMENTS = 12;
/** Each assignment to these does something: PHP's `[]` appends, and the rest run a setter. */
const HAS_EFFECT = /\[\]|\.(style|value|src|current)\b/;

/** A value that is given only so that the variable has one. */
function isPlaceholder(value: Node): boolean {
  const isEmpty =
    /^(list|map|call)$/.test(value.kind) && !value.children.some(({ role }) => role !== 'type' && role !== 'callee');
  return (
    isLiteral(value) ||
    numberOf(value) !== undefined ||
    isCall(value, /^make$/) ||
    (isEmpty && (value.kind !== 'call' || value.op === 'new')) ||
    /^[A-Z_]+$/.test(value.name ?? '')
  );
}

/** The variable that a new one was made from and named after, and that is still used where the new one is not. */
function staleOriginal(binding: Binding, assign: Node, value: Node): Node | undefined {
  const words = wordsOf(binding.name.replace(/[\d_]+$/, ''));
  const originals: Binding[] = [];
  walk(value, (node) => {
    const original = node.kind === 'name' ? bindingOf(node) : undefined;
    // A field of the original is no newer version of it.
    const isWhole = node.role !== 'object' || (node.parent?.role === 'callee' && rootOf(value) === node);
    if (original && isLocal(original) && isWhole && ` ${words}`.endsWith(` ${wordsOf(original.name)}`))
      originals.push(original);
  });
  // A plain copy keeps the old value, and the code rightly goes on with the new one.
  if (value.kind === 'name') return undefined;
  return originals.flatMap(readsOf).find((use) => use.start > assign.end && use.role !== 'object');
}

function isCopiedBelow(assign: Node, value: Node): boolean {
  const next = child(neighbourOf(assign, 1), 'value');
  return value.kind === 'call' && !!next && unwrap(next).name === value.name;
}

function unreadVariable(assign: Node, target: Node, value: Node): Match[] {
  const binding = bindingOf(target);
  if (!binding || !isLocal(binding) || value.kind === 'function') return [];
  // The last of several steps, as in `offset += 4`, is kept for symmetry.
  if (assign.op === '=' ? isPlaceholder(value) : value.kind !== 'string' && binding.definitions.length > 2) return [];
  // Go's errors have their own rule.
  if (assign.program.language === 'go' && isErrorVariable(target)) return [];
  const report = (fate: string): Match[] => [matchAt(assign, { target, fate })];
  if (binding.kind === 'variable' && isUnread(binding)) {
    const stale = staleOriginal(binding, assign, value);
    if (stale) return report(`is never read, and line ${stale.line} goes on with \`${stale.name}\``);
    // A call may be made for its effect, and a mere copy that is left over does no harm.
    if (!isPure(value) || !/^(binary|if|string)$/.test(value.kind) || isC(assign)) return [];
    const question = `Does the code below go wrong because it does not use \`${binding.name}\`?`;
    return [matchAt(assign, { target, fate: 'is never read' }, judged(false, question))];
  }
  // A first value is a habit of style, unless the next line was copied from it.
  const isFirst = binding.definitions[0]?.node === assign;
  if (readsOf(binding).length === 0 || (isFirst && !isCopiedBelow(assign, value))) return [];
  if (isCaught(assign) || find(value, (node) => node.kind === 'assign' || isIncrement(node))) return [];
  const store = unreadStore(target, assign);
  if (!store || !isPlainLocal(binding)) return [];
  const mayHaveEffect = value.kind === 'call' && value.op !== 'new' && !isPure(value) && !libraryCall(value, 'pure');
  const isLastOfParameter = store === 'abandoned' && binding.kind !== 'variable';
  if (mayHaveEffect && !isLastOfParameter && !isCopiedBelow(assign, value)) return [];
  return report(store === 'overwritten' ? 'is overwritten before it is read' : 'is never read');
}

/** `a.x = 1; a.y = 2; a.x = 3`, with nothing between that could read `a.x`. */
function overwrittenField(assign: Node, target: Node, value: Node): Match[] {
  if (assign.op !== '=' || assign.role || target.kind === 'unary') return [];
  // Catalogues of translations repeat their keys.
  if (target.kind === 'index' && assign.parent?.kind === 'file') return [];
  for (let step = 1; step <= MOST_STATEMENTS; step++) {
    const next = neighbourOf(assign, step);
    const [other, given] = [child(next, 'target'), child(next, 'value')];
    if (next?.kind !== 'assign' || !other || !given) return [];
    if (mentions(given, rootOf(target)) || mentions(given, target) || find(given, isPause)) return [];
    if (codeOf(other) === codeOf(target)) {
      if (codeOf(given) === codeOf(value)) return [];
      const isCleared = isPlaceholder(value) && !isLiteral(given);
      // A setting of another object may be switched off and on again for the effect of that.
      const isToggled =
        value.kind === 'boolean' &&
        given.kind === 'boolean' &&
        value.value !== given.value &&
        target.kind === 'member' &&
        !isThis(child(target, 'object'));
      if (isSplitByTemplate(assign, next)) return [];
      const isLost = next.op === '=' && !isCleared && !isToggled && isPure(target) && !HAS_EFFECT.test(codeOf(target));
      return isLost ? [matchAt(assign, { target, fate: `is overwritten on line ${next.line} before it is read` })] : [];
    }
    if (!isPure(given) || mentions(target, other) || mentions(other, target)) return [];
  }
  return [];
}

/** The tags of a template may choose between the two statements. */
function isSplitByTemplate({ program, end }: Node, next: Node): boolean {
  return program.embedded && /\b(if|else|elif|elsif|when|case)\b/.test(program.text.slice(end, next.start));
}

function isPause({ kind }: Node): boolean {
  return kind === 'await' || kind === 'yield';
}

function deadStoreAt(assign: Node): Match[] {
  const [target, value] = [child(assign, 'target'), child(assign, 'value')];
  if (!target || !value || !isPlace(target) || !isDiscarded(assign)) return [];
  // A variable that is assigned to itself has its own rule.
  if (target.kind === 'name' && same(target, value)) return [];
  if (target.kind === 'name' && bindingOf(target)?.kind !== 'field')
    return unreadVariable(assign, target, unwrap(value));
  return assign.declares ? [] : overwrittenField(assign, target, unwrap(value));
}

export const deadStore = sourceTool('dead-store', 'A value is stored and never read.', (_, code) =>
  code.all('assign').flatMap(deadStoreAt),
);
