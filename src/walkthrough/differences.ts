import type { Node } from '../languages/program.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import { child, children, textOf } from '../syntax/nodes.ts';
import { type Declaration, isPublic } from './declarations.ts';
import { names, quoted } from './wording.ts';

const SHORT_TYPE = 40;

type Clause = string | false | undefined;

/** A parameter, a field or a base. */
interface Member {
  name: string;
  type: string;
  optional: boolean;
}

function typeOf(node: Node): string {
  const type = child(node, 'type')?.value ?? '';
  return type && node.modifiers.includes('rest') && !type.includes('...') ? `...${type}` : type;
}

function memberOf(node: Node): Member[] {
  const pattern = child(node, 'target');
  // A component's properties are the keys of its one parameter.
  if (pattern?.kind === 'map')
    return pattern.children.flatMap(({ name }) => (name ? { name, type: '', optional: true } : []));
  const name = node.name ?? pattern?.name ?? (pattern ? textOf(node.program, pattern) : typeOf(node));
  const hasDefault = node.kind === 'parameter' && child(node, 'value') !== undefined;
  return [
    {
      name,
      type: typeOf(node),
      optional: hasDefault || node.modifiers.some((word) => /^(optional|rest|keywords)$/.test(word)),
    },
  ];
}

function membersOf({ node, home }: Declaration, side: 'before' | 'after'): Member[] {
  const fields = (node.kind === 'class' ? (child(node, 'body')?.children ?? []) : []).filter((field) => {
    const name = field.kind === 'assign' && child(field, 'value')?.kind !== 'function' && child(field, 'target')?.name;
    return name && (node.op === 'enum' || typeOf(field)) && isPublic(field, name, home[side]);
  });
  return [...children(node, 'parameter'), ...fields].flatMap(memberOf);
}

function patternsOf({ node }: Declaration): number {
  return children(node, 'parameter').filter((parameter) => child(parameter, 'target')?.kind === 'map').length;
}

function onlyIn(own: Member[], others: Member[]): Member[] {
  const known = new Set(others.map(({ name }) => name));
  return own.filter(({ name }) => !known.has(name));
}

/** Writing down a type that was implied changes nothing for a caller. */
function isRetyped(old: string, now: string): boolean {
  return Boolean(old && now) && withoutLayout(old) !== withoutLayout(now);
}

function pairsOf(olds: Member[], news: Member[]): { old: Member; now: Member }[] {
  const earlier = new Map(olds.map((old) => [old.name, old]));
  return news.flatMap((now) => {
    const old = earlier.get(now.name);
    return old ? { old, now } : [];
  });
}

/** About the members that both versions have. */
function keptClauses(olds: Member[], news: Member[], verb: string): Clause[] {
  const pairs = pairsOf(olds, news);
  const retyped = pairs.filter(({ old, now }) => isRetyped(old.type, now.type)).map(({ now }) => now);
  const required = pairs.filter(({ old, now }) => old.optional && !now.optional && old.type === now.type);
  const [first] = retyped;
  const isShort = first && retyped.length === 1 && first.type.length <= SHORT_TYPE;
  return [
    isShort
      ? `now ${verb} ${quoted(first.name)} as ${quoted(first.type)}`
      : first && `changes the type of ${names(retyped)}`,
    required.length > 0 && `now requires ${names(required.map(({ now }) => now))}`,
  ];
}

function functionClauses(before: Declaration, after: Declaration): Clause[] {
  const [olds, news] = [membersOf(before, 'before'), membersOf(after, 'after')];
  const parameters = children(after.node, 'parameter');
  // Destructuring a parameter changes no call.
  const isOnlyDestructured =
    patternsOf(before) !== patternsOf(after) && children(before.node, 'parameter').length === parameters.length;
  const [gained, lost] = isOnlyDestructured ? [[], []] : [onlyIn(news, olds), onlyIn(olds, news)];
  const isPositional = !parameters.some((each) => child(each, 'target') || each.modifiers.includes('keyword'));
  const order = pairsOf(olds, news).map(({ old }) => olds.indexOf(old));
  const result = typeOf(after.node);
  const [wasAsync, isAsync] = [before, after].map(({ node }) => node.modifiers.includes('async'));
  return [
    gained.length > 0 && `now takes ${names(gained)}`,
    lost.length > 0 && `no longer takes ${names(lost)}`,
    ...keptClauses(olds, news, 'takes'),
    isPositional && order.some((place, at) => place < (order[at - 1] ?? 0)) && 'takes its parameters in another order',
    after.owner && !before.owner && 'is now a method',
    isRetyped(typeOf(before.node), result) &&
      (result.length <= SHORT_TYPE ? `now returns ${quoted(result)}` : 'returns another type'),
    wasAsync !== isAsync && (isAsync ? 'is now async' : 'is no longer async'),
  ];
}

function basesOf({ node }: Declaration): Member[] {
  return children(node, 'base').map((base) => ({
    name: textOf(node.program, base).replace(/\s+/g, ' '),
    type: '',
    optional: false,
  }));
}

function typeClauses(before: Declaration, after: Declaration): Clause[] {
  const meaning = typeOf(after.node);
  if (withoutLayout(typeOf(before.node)) !== withoutLayout(meaning)) {
    return [meaning && meaning.length <= SHORT_TYPE ? `now stands for ${quoted(meaning)}` : 'has another definition'];
  }
  const [olds, news] = [membersOf(before, 'before'), membersOf(after, 'after')];
  const [newBases, lostBases] = [onlyIn(basesOf(after), basesOf(before)), onlyIn(basesOf(before), basesOf(after))];
  // A member may have moved to a new base, or have come from an old one.
  const [gained, lost] = [
    lostBases.length > 0 ? [] : onlyIn(news, olds),
    newBases.length > 0 ? [] : onlyIn(olds, news),
  ];
  return [
    newBases.length > 0 && `now derives from ${names(newBases)}`,
    newBases.length === 0 && lostBases.length > 0 && `no longer derives from ${names(lostBases)}`,
    gained.length > 0 && `gains ${names(gained)}`,
    lost.length > 0 && `loses ${names(lost)}`,
    ...keptClauses(olds, news, 'has'),
  ];
}

/** What differs for a user of a function or type, as clauses. A default value is never quoted: it may be a secret. */
export function differences(before: Declaration, after: Declaration): string[] {
  const clauses = (after.node.kind === 'function' ? functionClauses : typeClauses)(before, after);
  const renaming = before.ownName !== after.ownName && `was named ${quoted(before.ownName)}`;
  return [renaming, ...clauses].flatMap((clause) => clause || []);
}
