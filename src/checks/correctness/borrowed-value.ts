import { groupBy } from '../../core/groups.ts';
import type { Node } from '../../languages/program.ts';
import { argumentsOf, isCall, isLiteral, isLogical, sidesOf } from '../../semantic/expressions.ts';
import { statementsOf } from '../../semantic/statements.ts';
import { children, receiverOf } from '../../syntax/nodes.ts';
import { codeOf, hasComment, matchAt, quote } from '../match.ts';
import { wordListOf } from '../shared/words.ts';
import type { Match } from '../tool.ts';

/** Longer labels and values are not compared. */
const LONGEST = 200;
/** How many entries must be named after their label, and what share of them, to show a habit. */
const FEWEST = 2;
const SHARE = 0.8;
/** How many entries below its original a copy can stand. */
const NEAR = 3;

/** A case or comparison, as the label that tells it from its siblings and the value that it has. */
interface Entry {
  node: Node;
  label: Node;
  value: Node;
}

function partsOf(node: Node): (Node | undefined)[] {
  if (node.kind === 'binary') return /^[!=]==?$/.test(node.op ?? '') ? sidesOf(node) : [];
  if (isCall(node, /^equals$/i) && argumentsOf(node).length === 1) return [receiverOf(node), ...argumentsOf(node)];
  if (node.kind !== 'case') return [];
  const [label, other] = children(node, 'condition');
  const [body, second] = statementsOf(node)
    .flatMap(statementsOf)
    .filter(({ kind }) => kind !== 'break');
  return other || second ? [] : [label, body];
}

function entryOf(node: Node): Entry[] {
  const [label, value] = partsOf(node);
  return label && value && [label, value].every(({ start, end }) => end - start <= LONGEST)
    ? [{ node, label, value }]
    : [];
}

/** Two entries may well have the same constant, variable, callback or empty collection. */
function isDistinctive({ value }: Entry): boolean {
  return !isLiteral(value) && !/^(name|function|assign|pair)$/.test(value.kind) && value.op !== 'new';
}

function borrowedAmong(nodes: Node[]): Match[] {
  const entries = nodes.length > FEWEST ? nodes.flatMap(entryOf) : [];
  const [[original, copy, third] = [], other] = [
    ...groupBy(entries.filter(isDistinctive), ({ value }) => codeOf(value)).values(),
  ].filter(({ length }) => length > 1);
  if (!original || !copy || third || other || entries.indexOf(copy) - entries.indexOf(original) > NEAR) return [];

  const labelsWith = groupBy(
    entries.flatMap(({ label }) => [...new Set(wordListOf(codeOf(label)))]),
    (word) => word,
  );
  const ownWords = ({ label }: Entry): string[] =>
    wordListOf(codeOf(label)).filter((word) => (labelsWith.get(word)?.length ?? 0) * 2 <= entries.length);
  const echoed = (entry: Entry): string[] =>
    ownWords(entry).filter((word) => wordListOf(codeOf(entry.value)).join('').includes(word));
  const isCopied = ownWords(copy).length > 0 && echoed(copy).length === 0 && echoed(original).length > 0;
  // `https` may well go with what `http` has.
  const isVariant = ownWords(copy).some((word) => echoed(original).some((other) => word.startsWith(other)));
  if (!isCopied || isVariant || echoed(original).length < ownWords(original).length || hasComment(copy.node)) return [];
  const regular = entries.filter((entry) => echoed(entry).length > 0).length;
  if (regular < FEWEST || regular < SHARE * (entries.length - 1)) return [];
  const slip = `\`${quote(copy.label)}\` goes with \`${quote(copy.value)}\`, as \`${quote(original.label)}\` does on line ${original.node.line}, while its neighbours each have their own`;
  return [matchAt(copy.value, { slip })];
}

/** Siblings whose values are named after their labels, where one has the value of another: `case UP: goDown()`. */
export function borrowedValues(siblings: Node[]): Match[] {
  const isInChain = isLogical(siblings[0]?.parent);
  return [...groupBy(siblings, ({ kind }) => isInChain || kind).values()].flatMap(borrowedAmong);
}
