import type { Node } from '../../languages/program.ts';
import { bindingOf, isLocal } from '../../semantic/bindings.ts';
import { conditionsAt } from '../../semantic/conditions.ts';
import { decidedBy, isLogical, rootOf, termsOf } from '../../semantic/expressions.ts';
import { keyOf, same } from '../../semantic/keys.ts';
import { neighbourOf } from '../../semantic/statements.ts';
import { child, contains, find } from '../../syntax/nodes.ts';
import { codeOf } from '../match.ts';
import type { Leftover } from './leftover.ts';

/** A variable with more uses than this is needed throughout its function. */
const MANY_USES = 4;

/** Both items may well use this name: as an index, as a first value, or as something that the function needs throughout. */
function isShared(item: Node, holder: Node, { token, label }: Leftover): boolean {
  const binding = holder.kind === 'name' ? bindingOf(holder) : undefined;
  if (!binding || !isLocal(binding)) return false;
  const stored = item.declares ? bindingOf(child(item, 'target')) : undefined;
  const isFirstValue = holder.parent === item && (stored?.definitions.length ?? 0) > 1;
  const isIndex = item.kind === 'index' && !contains(rootOf(item), holder);
  return isFirstValue || isIndex || (token !== label.before && binding.references.length > MANY_USES);
}

function wholeExpression(part: Node): Node {
  const { parent } = part;
  const isEnd = !parent || /^(file|block|function|if|case|loop|map|list|pair|element)$/.test(parent.kind);
  return isEnd || isLogical(parent) ? part : wholeExpression(parent);
}

/** One expression uses both names, as `join(folder, file)` and `day.year + day.month` do. */
function isUsedBeside(holder: Node, meant: string): boolean {
  const isUse = (node: Node): boolean =>
    node.kind === holder.kind &&
    node.name?.replace('$', '') === meant &&
    node.role !== 'target' &&
    keyOf(child(node, 'object')) === keyOf(child(holder, 'object'));
  // `end: range.start + match.end` adds an offset.
  const isOffset = /^[-+]$/.test(holder.parent?.op ?? '') && holder.parent?.children.some(({ name }) => name === meant);
  return isOffset || !!find(wholeExpression(holder), isUse);
}

/** A test weighs the two names, or the code beside the item has the other pairing too. */
function isChosen(item: Node, holder: Node, { token, meant, label }: Leftover): boolean {
  const spells = (node: Node, ...words: string[]): boolean => {
    const tokens = codeOf(node).match(/\w+/g);
    return words.every((word) => tokens?.includes(word));
  };
  const chain = child(decidedBy(item), 'condition');
  const inner = find(item, (node) => isLogical(node) && contains(node, holder));
  return (
    (!!inner && spells(inner, meant)) ||
    conditionsAt(item).some(({ test }) => spells(test, token, meant)) ||
    (!!chain && termsOf(chain, chain.op).some((term) => term !== item && spells(term, label.after, meant)))
  );
}

/** A row of plain values, such as a polygon's corner, may have them in any combination. */
function isRow({ kind, parent, children }: Node): boolean {
  return (
    kind === 'list' && parent?.kind === 'list' && children.every((cell) => /^(name|member|number)$/.test(cell.kind))
  );
}

/** `open = !open; closed = !open` reads what the line above has just set. */
function readsFreshValue(item: Node, holder: Node): boolean {
  const above = item.kind === 'assign' ? neighbourOf(item, -1) : undefined;
  return above?.kind === 'assign' && same(child(above, 'target'), holder);
}

/** `grant(user: admin, by: admin)` has one value in two roles, of which a copy may change only one. */
function hasOwnRole(holder: Node, { label }: Leftover): boolean {
  const pair = holder.kind === 'name' && holder.role === 'value' ? holder.parent : undefined;
  const isRenamed = (other: Node): boolean => other !== pair && child(other, 'value')?.name === label.after;
  return pair?.kind === 'pair' && pair.name !== label.after && !!pair.parent?.children.some(isRenamed);
}

/** The code around a copy shows that the name in `holder` was left as it is on purpose. */
export function isDeliberate(item: Node, holder: Node, leftover: Leftover): boolean {
  if (isRow(item) || readsFreshValue(item, holder) || hasOwnRole(holder, leftover)) return true;
  return isShared(item, holder, leftover) || isUsedBeside(holder, leftover.meant) || isChosen(item, holder, leftover);
}
