import * as v from 'valibot';
import { messageOf } from '../../core/errors.ts';
import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Kind, Node, Program } from '../../languages/program.ts';
import { constantOf } from '../../semantic/constants.ts';
import { typeOf } from '../../semantic/types.ts';
import { functionName } from '../../syntax/nodes.ts';
import { type ChangedCode, changedCode } from '../changed-code.ts';
import { codeOf } from '../match.ts';
import type { Match, SourceTool } from '../tool.ts';
import { type Captures, type Matcher, type Test, capturing, isContainer, parsePattern, whole } from './pattern.ts';
import { FACTS, RELATIONS } from './relations.ts';
import { sortOf, spell } from './values.ts';

/** What a regular expression under one of these keys must match whole. */
const PROPERTIES: Record<string, (node: Node) => string | undefined> = {
  kind: (node) => node.kind,
  role: (node) => node.role,
  op: (node) => node.op,
  syntax: (node) => node.syntax,
  name: (node) => (node.kind === 'function' ? functionName(node) : node.name),
  literal: (node) => node.value,
  constant: (node) => constantOf(node)?.toString(),
  type: (node) => spell(typeOf(node)),
  sort: sortOf,
};

/** How many characters `before` sees. */
const LOOK_BEHIND = 200;

const byName = memo((nodes: readonly Node[]) => groupBy(nodes, (node) => node.name ?? ''));

const changedByKind = memo<ChangedCode, Map<Kind, Node[]>>(() => new Map());

function candidatesFor({ kinds = [], name }: Matcher, code: ChangedCode): Node[] {
  return kinds.flatMap((kind) => {
    const all = changedByKind(code).get(kind) ?? code.all(kind);
    changedByKind(code).set(kind, all);
    return name && kind !== 'function'
      ? [...byName(all)].flatMap(([word, nodes]) => (name.test(word) ? nodes : []))
      : all;
  });
}

function when(holds: (node: Node) => boolean): Matcher {
  return { test: (node, captures) => (holds(node) ? captures : undefined) };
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
    name: options.every(({ name }) => name)
      ? new RegExp(options.map(({ name }) => name?.source).join('|'), 'i')
      : undefined,
  };
}

/** The parts are tried in order, so the cheapest is written first. */
function allOf(parts: Matcher[]): Matcher {
  const test: Test = (node, captures) =>
    parts.reduce<Captures | undefined>((found, part) => found && part.test(node, found), captures);
  return { test, kinds: parts.find(({ kinds }) => kinds)?.kinds, name: parts.find(({ name }) => name)?.name };
}

function indexed(shape: unknown): Matcher {
  const matcher = compile(shape);
  if (!matcher.kinds) throw new Error('A shape needs a kind, or a pattern that is more than a name');
  return matcher;
}

function textTest(key: string, source: string): Matcher | undefined {
  const property = PROPERTIES[key];
  if (property) {
    const regex = whole(source);
    const kinds = key === 'kind' ? (source.split('|') as Kind[]) : undefined;
    const fits = (node: Node): boolean => regex.test(property(node) ?? '\n');
    return { ...when(fits), kinds, name: key === 'name' ? regex : undefined };
  }
  if (key === 'as') return { test: capturing(source) };
  if (key === 'modifier') return when(({ modifiers }) => modifiers.includes(source));
  if (key === 'fact') return when(FACTS[source] ?? unknown(source));
  if (key === 'precedes')
    return { test: (node, found) => (node.end <= (found[source.slice(1)]?.start ?? 0) ? found : undefined) };
  if (key !== 'text' && key !== 'before' && key !== 'source') return undefined;
  const regex = new RegExp(source.replace('(?i)', ''), source.startsWith('(?i)') ? 'i' : '');
  if (key === 'text') return when((node) => regex.test(codeOf(node)));
  if (key === 'before')
    return when(({ program, start }) => regex.test(program.text.slice(Math.max(0, start - LOOK_BEHIND), start)));
  const inFile = memo(({ text }: Program) => regex.test(text));
  return when(({ program }) => inFile(program));
}

function unknown(word: string): never {
  throw new Error(`A shape has no ${word}`);
}

function compileKey(key: string, shape: unknown): Matcher {
  const onText = typeof shape === 'object' ? undefined : textTest(key, String(shape));
  if (onText) return onText;
  if (key === 'all') return allOf([shape].flat().map(compile));
  const inner = compile(shape);
  if (key === 'is') return inner;
  if (key === 'not') return { test: (node, captures) => (inner.test(node, captures) ? undefined : captures) };
  const related = (node: Node, captures: Captures): readonly (Node | undefined)[] => {
    if (key.startsWith('$')) return [captures[key.slice(1)]];
    return RELATIONS[key]?.(node) ?? [];
  };
  if (!key.startsWith('$') && !RELATIONS[key]) unknown(key);
  return { test: (node, captures) => firstOf(related(node, captures), (it) => it && inner.test(it, captures)) };
}

/** A shape is a pattern, a list of which any one must fit, or a mapping of which every key must. */
function compile(shape: unknown): Matcher {
  if (typeof shape !== 'object' || !shape) return parsePattern(String(shape));
  if (Array.isArray(shape)) return anyOf(shape.map(compile));
  return allOf(Object.entries(shape).map(([key, inner]) => compileKey(key, inner)));
}

const matcherOf = memo((shape: object) => indexed(shape));

const Shape = v.pipe(
  v.record(v.string(), v.unknown()),
  v.rawCheck(({ dataset, addIssue }) => {
    try {
      if (dataset.typed) matcherOf(dataset.value);
    } catch (error) {
      addIssue({ message: messageOf(error) });
    }
  }),
);

/** A whole loop or function is no capture of the finding, or any edit in it would make the finding new. */
function toMatch(node: Node, found: Captures): Match & { span: { start: number; end: number } } {
  const { AT: at = node, ...named } = found;
  const shown = Object.entries({ ...named, 0: at }).filter(
    ([, part]) => !isContainer(part) || part.line === part.endLine,
  );
  const captures = Object.fromEntries(shown.map(([name, part]) => [name, codeOf(part)]));
  return { line: at.line, span: { start: at.start, end: at.end }, captures, certainty: 'likely' };
}

export const shape: SourceTool<Record<string, unknown>> = {
  name: 'shape',
  description:
    'Finds the code that fits a [shape](shapes.md): a pattern for any language, with tests of types, names and the code around it.',
  args: Shape,
  find(source, args) {
    const matcher = matcherOf(args);
    return candidatesFor(matcher, changedCode(source)).flatMap((node) => {
      const found = matcher.test(node, {});
      return found ? [toMatch(node, found)] : [];
    });
  },
};
