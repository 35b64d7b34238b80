import { groupBy } from '../../core/groups.ts';
import type { Node } from '../../languages/program.ts';
import { bindingOf, lookUp } from '../../semantic/bindings.ts';
import { rootOf } from '../../semantic/expressions.ts';
import { functionsByName } from '../../semantic/functions.ts';
import { child, contains } from '../../syntax/nodes.ts';
import { codeOf, hasComment, matchAt, pieceOf, replacing } from '../match.ts';
import { identifiersOf, wordListOf } from '../shared/words.ts';
import type { Match } from '../tool.ts';
import { isDeliberate } from './deliberate-copy.ts';
import { type Leftover, leftoverIn } from './leftover.ts';

/** Longer items are not compared. */
const LONGEST = 900;
/** How many items of the same shape, on either side, an item is compared with. */
const NEIGHBOURS = 6;
/** Further apart than this, two items are taken for copies only where the others show a habit. */
const NEAR = 3;
/** A name that was replaced this often shows a renaming, whatever else differs. */
const OFTEN = 3;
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

function numbersOf({ tokens }: Item): string {
  return tokens.filter((token) => /^\d/.test(token)).join();
}

/** With no habit among the neighbours to go by, the renaming itself must be plain to see. */
function isPlainRenaming(leftover: Leftover, holder: Node, copy: Item, original: Item): boolean {
  const { label, token, renamed, otherEdits } = leftover;
  const { node, index } = copy;
  // In `owner: task.team.owner`, one value is taken from the other.
  const isChained = [holder.parent, child(holder, 'object')].some(
    (link) => link?.kind === 'member' && link.name === label.after,
  );
  if (isChained || /\d/.test(label.before) || Math.abs(index - original.index) > NEAR) return false;
  // Functions that are alike may well call the same method, except of `super`.
  if (node.kind === 'function' && !bindingOf(holder) && child(holder, 'object')?.name !== 'super') return false;
  if (index < original.index) return renamed >= OFTEN && node.kind !== 'function';
  // Each further edit shows that the copy was written with care.
  if (renamed >= OFTEN) return otherEdits <= renamed;
  if (renamed > 1) return otherEdits === 0;
  // `from: from + 5, to: from + 13` are two offsets from one place.
  if (node.line === original.node.line && numbersOf(copy) !== numbersOf(original)) return false;
  // `to: row.from` may be the nearest that the row has.
  if (node.kind === 'pair' && holder.kind === 'member' && token === label.before && wordListOf(token).length === 1)
    return false;
  // `height: width + padding.y` has a second renaming.
  return node.kind !== 'function' && otherEdits <= (node.kind === 'pair' && holder.kind === 'name' ? 1 : 0);
}

/** The name that was left could have been changed, and nothing about the item explains it. */
function isSuspect({ label, position, token, renamed }: Leftover, holder: Node, copy: Item, original: Item): boolean {
  const { node } = copy;
  const isLabel = token === label.before;
  if (node.kind === 'class' || (holder.role === 'target' && holder.parent?.declares)) return false;
  if (renamed === 1 && label.position > position) return false;
  // Two names of one function may well run the same code.
  if (renamed === 1 && child(node, 'value')?.kind === 'function' && holder.role === 'callee') return false;
  // `head()` may well call `get()`.
  if (isLabel && node.kind === 'function' && (renamed === 1 || copy.index < original.index)) return false;
  const isTestedName = isLabel && node.kind === 'if' && holder.kind === 'name';
  return renamed >= OFTEN || isTestedName || !echoes(copy, label.position, position);
}

/** The name that was meant can stand in the place of the one that was left. */
function canBeMeant({ label, meant, otherEdits }: Leftover, holder: Node, item: Node): boolean {
  if (meant !== label.after) return isAvailable(meant, holder);
  // `if (!email) throw new Error('name is required')`.
  if (holder.kind === 'string') return item.kind === 'if' && otherEdits === 0 && /\s/.test(holder.value ?? '');
  const isItself = holder.kind === 'name' && holder.role !== 'callee' && isStoredIn(meant, item);
  return !isItself && isAvailable(meant, holder);
}

/** In each neighbour, the token in the leftover's place is named after the label. */
function breaksHabit({ label, position, token, otherEdits }: Leftover, copy: Item, neighbours: Item[]): boolean {
  return (
    otherEdits === 0 &&
    neighbours.length > 2 &&
    copy.tokens.lastIndexOf(token) === position &&
    neighbours.every((item) => echoes(item, label.position, position))
  );
}

/** A habit may show what was meant though the file has no such name to use. */
function isImplied({ label, rewording, token, meant }: Leftover, item: Node): boolean {
  const isPartOf = (name: string): boolean => rewording.from.length < wordListOf(name).length;
  return token !== label.before && isPartOf(token) && (isPartOf(label.before) || isSpeltElsewhere(meant, item));
}

function slipIn(copy: Item, original: Item, neighbours: Item[]): Match[] {
  const leftover = leftoverIn(copy.tokens, original.tokens);
  if (!leftover) return [];
  const { label, position, token, meant } = leftover;
  const { node } = copy;
  if (neighbours.some((item) => item !== original && item.tokens[position] === token)) return [];
  const place = pieceOf(node, [...codeOf(node).matchAll(TOKEN)][position]?.index ?? 0, token.length);
  const holder = holderOf(place, node);
  if (hasComment(place) || !isSuspect(leftover, holder, copy, original)) return [];
  const exists = canBeMeant(leftover, holder, node);
  const isSure =
    original.shape === copy.shape && breaksHabit(leftover, copy, neighbours)
      ? exists || isImplied(leftover, node)
      : exists && isPlainRenaming(leftover, holder, copy, original);
  if (!isSure || isDeliberate(node, holder, leftover)) return [];
  const slip = `This repeats line ${original.node.line} with \`${label.after}\` for \`${label.before}\`, but \`${token}\` was not changed to \`${meant}\``;
  return [matchAt(place, { slip }, { fix: exists ? replacing(place, meant) : undefined })];
}

function isStoredIn(name: string, item: Node): boolean {
  const target = child(item, 'target') ?? (child(item, 'value')?.kind === 'name' ? child(item, 'key') : undefined);
  return !!target && [target, rootOf(target)].some((part) => part.name?.replace('$', '') === name);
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
        ?.filter(({ node, shape }) => node.kind === copy.node.kind && node.op === copy.node.op && shape !== copy.shape);
      return [...neighbours, ...(others ?? [])].flatMap((original) => slipIn(copy, original, neighbours)).slice(0, 1);
    }),
  );
}
