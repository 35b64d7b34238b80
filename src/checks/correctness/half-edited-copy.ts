import { groupBy } from '../../core/groups.ts';
import type { Node } from '../../languages/program.ts';
import { bindingOf, isLocal, lookUp } from '../../semantic/bindings.ts';
import { conditionsAt } from '../../semantic/conditions.ts';
import { decidedBy, isLogical, rootOf, termsOf } from '../../semantic/expressions.ts';
import { functionsByName } from '../../semantic/functions.ts';
import { keyOf } from '../../semantic/keys.ts';
import { child, contains, find } from '../../syntax/nodes.ts';
import { codeOf, hasComment, matchAt, pieceOf, replacing } from '../match.ts';
import { identifiersOf, wordListOf } from '../shared/words.ts';
import type { Match } from '../tool.ts';
import { type Leftover, leftoverIn } from './leftover.ts';

/** Longer items are not compared. */
const LONGEST = 900;
/** How many items of the same shape, on either side, an item is compared with. */
const NEIGHBOURS = 6;
/** Further apart than this, two items are taken for copies only where the others show a habit. */
const NEAR = 3;
/** A name that was replaced this often shows a renaming, whatever else differs. */
const OFTEN = 3;
const MANY_USES = 4;
const TOKEN = /\w+/g;

/** A statement, entry, argument or term, taken apart into its identifiers and numbers. */
interface Item {
  node: Node;
  /** Its position among its siblings. */
  index: number;
  tokens: string[];
  /** Its code without the tokens. */
  shape: string;
}

/** The innermost node that holds a piece of text. */
function holderOf(piece: Node, outer: Node): Node {
  const inner = outer.children.find((each) => contains(each, piece));
  return inner ? holderOf(piece, inner) : outer;
}

/** The code shows that the other name can stand here. */
function isAvailable(meant: string, holder: Node): boolean {
  const { program } = holder;
  if (!identifiersOf(program).has(meant)) return false;
  if (holder.kind === 'name' && holder.role === 'callee' && functionsByName(program).has(meant)) return true;
  if (holder.kind === 'name') {
    const binding = lookUp(holder.name?.startsWith('$') ? `$${meant}` : meant, holder);
    return (
      !!binding && binding.kind === bindingOf(holder)?.kind && !isDefinedAfter(binding.definitions[0]?.node, holder)
    );
  }
  if (holder.kind !== 'member') return false;
  const object = child(holder, 'object');
  const isOnSameObject = (other: Node): boolean =>
    other.name === meant &&
    other.role !== 'target' &&
    !!object &&
    codeOf(child(other, 'object') ?? other) === codeOf(object);
  return program.all('member').some(isOnSameObject) || functionsByName(program).has(meant);
}

function isDefinedAfter(definition: Node | undefined, use: Node): boolean {
  return !!definition && definition.kind === 'assign' && definition.end > use.start;
}

/** One of the two tokens spells out the other, as `max_width` does `getMaxWidth`. */
function echoes({ tokens }: Item, label: number, position: number): boolean {
  const [one = '', other = ''] = [label, position].map((at) => wordListOf(tokens[at] ?? '').join(''));
  return one.includes(other) || other.includes(one);
}

/** With no habit among the neighbours to go by, the renaming itself must be plain to see. */
function isPlainRenaming(leftover: Leftover, holder: Node, copy: Item, original: Item): boolean {
  const { label, renamed, otherEdits } = leftover;
  const { node, index } = copy;
  // In `owner: task.team.owner`, one value is taken from the other.
  const isChained = [holder.parent, child(holder, 'object')].some(
    (link) => link?.kind === 'member' && link.name === label.after,
  );
  if (isChained || /\d/.test(label.before) || Math.abs(index - original.index) > NEAR) return false;
  if (index < original.index) return renamed >= OFTEN && node.kind !== 'function';
  if (renamed >= OFTEN) return true;
  if (renamed > 1) return otherEdits === 0;
  // `height: width + padding.y` has a second renaming.
  return node.kind !== 'function' && otherEdits <= (node.kind === 'pair' && holder.kind === 'name' ? 1 : 0);
}

function slipIn(copy: Item, original: Item, neighbours: Item[]): Match[] {
  const leftover = leftoverIn(copy.tokens, original.tokens);
  if (!leftover) return [];
  const { label, rewording, position, token, meant, renamed } = leftover;
  const { before, after } = label;
  const { node } = copy;
  const others = neighbours.filter((item) => item !== original);
  const place = pieceOf(node, [...codeOf(node).matchAll(TOKEN)][position]?.index ?? 0, token.length);
  const holder = holderOf(place, node);
  if (others.some(({ tokens }) => tokens[position] === token) || hasComment(place)) return [];
  if (node.kind === 'class' || (holder.role === 'target' && holder.parent?.declares)) return [];
  if (renamed === 1 && label.position > position) return [];
  const isTestedName = token === before && node.kind === 'if' && holder.kind === 'name';
  if (renamed < OFTEN && !isTestedName && echoes(copy, label.position, position)) return [];

  const isItself = meant === after && holder.kind === 'name' && holder.role !== 'callee' && isStoredIn(meant, node);
  // `if (!email) throw new Error('name is required')`.
  const isInMessage =
    node.kind === 'if' && meant === after && holder.kind === 'string' && /\s/.test(holder.value ?? '');
  const exists = (isInMessage && leftover.otherEdits === 0) || (!isItself && isAvailable(meant, holder));
  // `head()` may well call `get()`, and `to: row.from` may be the nearest that the row has.
  if (token === before && node.kind === 'function' && copy.index < original.index) return [];
  const isOnlyLabel = renamed === 1 && (node.kind === 'function' || (node.kind === 'pair' && holder.kind === 'member'));
  const isHabit =
    original.shape === copy.shape &&
    leftover.otherEdits === 0 &&
    copy.tokens.lastIndexOf(token) === position &&
    others.length > 1 &&
    neighbours.every((item) => echoes(item, label.position, position));
  const isWhole = wordListOf(token).length === rewording.from.length;
  if (isWhole && !exists) return [];
  if (token === before && (!exists || (isOnlyLabel && !isHabit && !isCompound(token)))) return [];
  const isPartial = rewording.from.length < wordListOf(before).length;
  const isSure = isHabit
    ? exists || isPartial || isSpeltElsewhere(meant, node)
    : exists && isPlainRenaming(leftover, holder, copy, original);
  if (!isSure || isShared(node, holder, leftover) || isUsedBeside(holder, meant) || isChosen(node, holder, leftover))
    return [];
  const slip = `This repeats line ${original.node.line} with \`${after}\` for \`${before}\`, but \`${token}\` was not changed to \`${meant}\``;
  return [matchAt(place, { slip }, { fix: exists ? replacing(place, meant) : undefined })];
}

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
  return !!find(wholeExpression(holder), isUse);
}

function isStoredIn(name: string, item: Node): boolean {
  const target = child(item, 'target') ?? (child(item, 'value')?.kind === 'name' ? child(item, 'key') : undefined);
  return !!target && [target, rootOf(target)].some((part) => part.name?.replace('$', '') === name);
}

function isCompound(token: string): boolean {
  return wordListOf(token).length > 1;
}

/** A test weighs the two names, or the code beside the item has the other pairing too. */
function isChosen(item: Node, holder: Node, { token, meant, label }: Leftover): boolean {
  const spells = (node: Node, ...words: string[]): boolean => {
    const tokens = node.end - node.start <= LONGEST ? codeOf(node).match(TOKEN) : null;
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

/** The word is in the file, and is not the item's own label. */
function isSpeltElsewhere(word: string, item: Node): boolean {
  return identifiersOf(item.program).has(word) && !codeOf(item).includes(word) && item.kind !== 'function';
}

/** An `if` goes without the `else if` after it, which is an item of its own. */
function itemOf(node: Node, index: number): Item[] {
  const next = child(node, 'else');
  const end = next?.kind === 'if' && next.start > node.start ? next.start : node.end;
  if (node.children.length === 0 || end - node.start > LONGEST) return [];
  const code = node.program.text.slice(node.start, end).replace(/\belse\s*$/, '');
  return [{ node, index, tokens: code.match(TOKEN) ?? [], shape: code.replace(TOKEN, 'w').replace(/\s+/g, '') }];
}

function around<Each>(all: Each[], at: number, reach: number): Each[] {
  return [...all.slice(Math.max(0, at - reach), at), ...all.slice(at + 1, at + reach + 1)];
}

/** Neighbours that differ by a renaming, which was left out in one place: `width: a.width, height: a.width`. */
export function halfEditedCopies(nodes: Node[]): Match[] {
  const items = nodes.length > 1 ? nodes.flatMap(itemOf) : [];
  const nearby = new Map(items.map((item, at) => [item, around(items, at, NEAR)]));
  return [...groupBy(items, ({ shape }) => shape).values()].flatMap((alike) =>
    alike.flatMap((copy, at) => {
      const neighbours = around(alike, at, NEIGHBOURS);
      const others = nearby
        .get(copy)
        ?.filter(({ node, shape }) => node.kind === copy.node.kind && shape !== copy.shape);
      return [...neighbours, ...(others ?? [])].flatMap((original) => slipIn(copy, original, neighbours)).slice(0, 1);
    }),
  );
}
