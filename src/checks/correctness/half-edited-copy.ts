import { groupBy } from '../../core/groups.ts';
import { countWhile } from '../../core/order.ts';
import type { Node } from '../../languages/program.ts';
import { bindingOf, lookUp } from '../../semantic/bindings.ts';
import { conditionsAt } from '../../semantic/conditions.ts';
import { decidedBy, termsOf } from '../../semantic/expressions.ts';
import { functionsByName } from '../../semantic/functions.ts';
import { child, contains } from '../../syntax/nodes.ts';
import { codeOf, hasComment, matchAt, pieceOf, replacing } from '../match.ts';
import { type Rewording, identifiersOf, reworded, rewordingOf, wordListOf } from '../shared/words.ts';
import type { Match } from '../tool.ts';

/** Longer items are not compared. */
const LONGEST = 600;
/** How many items of the same shape, on either side, an item is compared with. */
const NEIGHBOURS = 6;
/** Further apart than this, two items are taken for copies only where the others show a habit. */
const NEAR = 3;
const TOKEN = /\w+/g;

/** A statement, entry, argument or term, taken apart into its identifiers and numbers. */
interface Item {
  node: Node;
  /** Its position among its siblings. */
  index: number;
  tokens: string[];
}

/** The one rewording that turns an item into another, and the positions where it was made. Numbers may differ too. */
function editBetween(original: Item, copy: Item): { rewording: Rewording; edited: number[] } | undefined {
  let rewording: Rewording | undefined;
  const edited: number[] = [];
  for (const [at, token] of original.tokens.entries()) {
    const other = copy.tokens[at] ?? '';
    if (token === other || /^\d/.test(token + other)) continue;
    const next = rewordingOf(token, other);
    if (rewording && JSON.stringify(next) !== JSON.stringify(rewording)) return undefined;
    rewording = next;
    edited.push(at);
  }
  return rewording?.from.length && rewording.to.length ? { rewording, edited } : undefined;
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

/** The one token that still has the original's words, in an item where they were otherwise replaced. */
interface Leftover {
  /** The position of the first token that was edited. */
  label: number;
  position: number;
  token: string;
  meant: string;
  /** The edit changed only some of the label's words. */
  isPartial: boolean;
}

function leftoverIn(copy: Item, original: Item): Leftover | undefined {
  const { rewording, edited = [] } = editBetween(original, copy) ?? {};
  const [label] = edited;
  if (!rewording || label === undefined) return undefined;
  const [only, other] = copy.tokens.flatMap((token, position) => {
    const meant = edited.includes(position) ? undefined : reworded(token, rewording);
    return meant ? { label, position, token, meant } : [];
  });
  if (!only || other || (label > only.position && edited.length === 1)) return undefined;
  if (original.tokens.includes(only.meant) || echoes(copy, label, only.position)) return undefined;
  return { ...only, isPartial: wordListOf(original.tokens[label] ?? '').length > rewording.from.length };
}

function slipIn(copy: Item, original: Item, neighbours: Item[]): Match[] {
  const leftover = leftoverIn(copy, original);
  if (!leftover) return [];
  const { label, position, token, meant, isPartial } = leftover;
  const { node } = copy;
  const others = neighbours.filter((item) => item !== original);
  const place = pieceOf(node, [...codeOf(node).matchAll(TOKEN)][position]?.index ?? 0, token.length);
  const holder = holderOf(place, node);
  if (others.some(({ tokens }) => tokens[position] === token) || hasComment(place)) return [];
  if (node.kind === 'class' || (holder.role === 'target' && holder.parent?.declares)) return [];

  const [before = '', after = ''] = [original.tokens[label], copy.tokens[label]];
  const isItself = meant === after && holder.kind === 'name' && holder.role !== 'callee';
  // `if (!email) throw new Error('name is required')`.
  const isInMessage =
    node.kind === 'if' && meant === after && holder.kind === 'string' && /\s/.test(holder.value ?? '');
  const exists = isInMessage || (!isItself && isAvailable(meant, holder));
  // `head()` may well call `get()`, and `to: row.from` may be the nearest that the row has.
  if (token === before && (!exists || node.kind === 'function')) return [];
  const isHabit = others.length > 1 && neighbours.every((item) => echoes(item, label, position));
  const isNear = copy.index > original.index && copy.index - original.index <= NEAR && node.kind !== 'function';
  if (!(isHabit ? exists || isPartial || isSpeltElsewhere(meant, node) : exists && isNear)) return [];
  if (isChosen(node, token, meant, after)) return [];
  const slip = `This repeats line ${original.node.line} with \`${after}\` for \`${before}\`, but \`${token}\` was not changed to \`${meant}\``;
  return [matchAt(place, { slip }, { fix: exists ? replacing(place, meant) : undefined })];
}

/** A test around the item weighs the two names, or the code beside it has the other pairing too. */
function isChosen(item: Node, token: string, meant: string, label: string): boolean {
  const spells = (node: Node, ...words: string[]): boolean => {
    const tokens = node.end - node.start <= LONGEST ? codeOf(node).match(TOKEN) : null;
    return words.every((word) => tokens?.includes(word));
  };
  const chain = decidedBy(item) && child(decidedBy(item), 'condition');
  return (
    conditionsAt(item).some(({ test }) => spells(test, token, meant)) ||
    (!!chain && termsOf(chain, chain.op).some((term) => term !== item && spells(term, label, meant)))
  );
}

/** The word is in the file, and is not the item's own label. */
function isSpeltElsewhere(word: string, item: Node): boolean {
  return identifiersOf(item.program).has(word) && !codeOf(item).includes(word) && item.kind !== 'function';
}

/** Neighbours that differ by one renaming, which was left out in one place: `width: a.width, height: a.width`. */
export function halfEditedCopies(nodes: Node[]): Match[] {
  const short = nodes.filter((node) => node.children.length > 0 && node.end - node.start <= LONGEST);
  if (short.length < 2) return [];
  const itemOf = (node: Node): Item => ({
    node,
    index: countWhile(nodes, ({ start }) => start < node.start),
    tokens: codeOf(node).match(TOKEN) ?? [],
  });
  const shapes = groupBy(short, (node) => codeOf(node).replace(TOKEN, 'w').replace(/\s+/g, ''));
  return [...shapes.values()].flatMap((group) => {
    const items = group.length > 1 ? group.map(itemOf) : [];
    return items.flatMap((copy, at) => {
      const near = items.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1).filter((item) => item !== copy);
      return near.flatMap((original) => slipIn(copy, original, near)).slice(0, 1);
    });
  });
}
