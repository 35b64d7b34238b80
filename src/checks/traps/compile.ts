import { memo } from '../../core/memo.ts';
import type { Kind, Node, Program } from '../../languages/program.ts';
import { constantOf } from '../../semantic/constants.ts';
import { typeOf } from '../../semantic/types.ts';
import { functionName } from '../../syntax/nodes.ts';
import { codeOf } from '../match.ts';
import { type Captures, type Matcher, type Test, capturing, parsePattern, regexOf, whole } from './pattern.ts';
import { FACTS, RELATIONS } from './relations.ts';
import { sortOf, spell } from './values.ts';

/** How many characters `before` sees. */
const LOOK_BEHIND = 200;

function when(holds: (node: Node) => boolean): Matcher {
  return { test: (node, captures) => (holds(node) ? captures : undefined) };
}

function property(read: (node: Node) => string | undefined): (source: string) => Matcher {
  return (source) => {
    const fits = whole(source);
    return when((node) => fits(read(node)));
  };
}

function search(read: (node: Node) => string): (source: string) => Matcher {
  return (source) => {
    const regex = regexOf(source);
    return when((node) => regex.test(read(node)));
  };
}

function entryOf<Entry>(table: Record<string, Entry>, key: string): Entry {
  const entry = Object.hasOwn(table, key) ? table[key] : undefined;
  if (!entry) throw new Error(`A shape has no ${key}`);
  return entry;
}

/** The keys that take a word or a regular expression, and not a shape. */
const TESTS: Record<string, (source: string) => Matcher> = {
  kind: (source) => ({ ...property(({ kind }) => kind)(source), kinds: source.split('|') as Kind[] }),
  name: (source) => {
    const name = whole(source);
    return { ...when((node) => name(nameOf(node))), name };
  },
  role: property(({ role }) => role),
  op: property(({ op }) => op),
  syntax: property(({ syntax }) => syntax),
  literal: property(({ value }) => value),
  constant: property((node) => constantOf(node)?.toString()),
  type: property((node) => spell(typeOf(node))),
  sort: property(sortOf),
  text: search(codeOf),
  before: search(({ program, start }) => program.text.slice(Math.max(0, start - LOOK_BEHIND), start)),
  source: (source) => {
    const regex = regexOf(source);
    const isInFile = memo(({ text }: Program) => regex.test(text));
    return when(({ program }) => isInFile(program));
  },
  modifier: (word) => when(({ modifiers }) => modifiers.includes(word)),
  fact: (word) => when(entryOf(FACTS, word)),
  as: (name) => ({ test: capturing(name) }),
  precedes: (name) => ({
    test: (node, captures) => (node.end <= (captures[name.slice(1)]?.start ?? 0) ? captures : undefined),
  }),
};

export function nameOf(node: Node): string | undefined {
  return node.kind === 'function' ? functionName(node) : node.name;
}

function firstOf<Item>(items: readonly Item[], test: (item: Item) => Captures | undefined): Captures | undefined {
  for (const item of items) {
    const found = test(item);
    if (found) return found;
  }
  return undefined;
}

function anyOf(options: Matcher[]): Matcher {
  return {
    test: (node, captures) => firstOf(options, ({ test }) => test(node, captures)),
    kinds: options.every(({ kinds }) => kinds) ? [...new Set(options.flatMap(({ kinds = [] }) => kinds))] : undefined,
    name: options.every(({ name }) => name) ? (text) => options.some(({ name }) => name?.(text)) : undefined,
  };
}

function allOf(parts: Matcher[]): Matcher {
  const test: Test = (node, captures) =>
    parts.reduce<Captures | undefined>((found, part) => found && part.test(node, found), captures);
  return { test, kinds: parts.find(({ kinds }) => kinds)?.kinds, name: parts.find(({ name }) => name)?.name };
}

function compileKey(key: string, shape: unknown): Matcher {
  if (Object.hasOwn(TESTS, key)) return entryOf(TESTS, key)(String(shape));
  if (key === 'all') return allOf([shape].flat().map(compile));
  const inner = compile(shape);
  if (key === 'is' || key === 'any') return inner;
  if (key === 'not') return { test: (node, captures) => (inner.test(node, captures) ? undefined : captures) };
  const relation = key.startsWith('$') ? undefined : entryOf(RELATIONS, key);
  const test: Test = (node, captures) =>
    firstOf(relation?.(node) ?? [captures[key.slice(1)]], (other) => other && inner.test(other, captures));
  return { test };
}

/** A shape is a pattern, a list of which any one must fit, or a mapping of which every key must, in order. */
export function compile(shape: unknown): Matcher {
  if (typeof shape !== 'object' || !shape) return parsePattern(String(shape));
  if (Array.isArray(shape)) return anyOf(shape.map(compile));
  return allOf(Object.entries(shape).map(([key, inner]) => compileKey(key, inner)));
}
