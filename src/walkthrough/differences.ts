import type { Node } from '../languages/program.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import { child, children, textOf } from '../syntax/nodes.ts';
import { type Declaration, isPublic } from './declarations.ts';
import { names, quoted } from './wording.ts';

const SHORT_TYPE = 40;

/** A parameter or a field. */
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

/** What differs, as clauses. Default values are never quoted, since one may be a secret. */
export function differences(before: Declaration, after: Declaration): string[] {
  const [olds, news] = [membersOf(before, 'before'), membersOf(after, 'after')];
  const onlyIn = (own: Member[], others: Member[]): string[] =>
    own.map(({ name }) => name).filter((name) => !others.some((other) => other.name === name));
  const isFunction = after.node.kind === 'function';
  const [oldBases = [], newBases = []] = [before, after].map(({ node }) =>
    children(node, 'base').map((base) => textOf(node.program, base)),
  );
  const bases = newBases.filter((base) => !oldBases.some((old) => withoutLayout(old) === withoutLayout(base)));
  // Taking a parameter apart changes no call, and a member may have moved to a base or come from one.
  const isComparable =
    patternsOf(before) === patternsOf(after) ||
    children(before.node, 'parameter').length !== children(after.node, 'parameter').length;
  const gained = isComparable && oldBases.length <= newBases.length - bases.length ? onlyIn(news, olds) : [];
  const lost = isComparable && bases.length === 0 ? onlyIn(olds, news) : [];
  const clauses = [
    bases.length > 0 && `now derives from ${names(bases)}`,
    gained.length > 0 && `${isFunction ? 'now takes' : 'gains'} ${names(gained)}`,
    lost.length > 0 && `${isFunction ? 'no longer takes' : 'loses'} ${names(lost)}`,
  ];
  const kept = news.flatMap((now) => olds.filter(({ name }) => name === now.name).map((old) => ({ old, now })));
  // Writing down a type that was implied changes nothing for a caller.
  const differ = (old: string, now: string): boolean =>
    Boolean(old && now) && withoutLayout(old) !== withoutLayout(now);
  const retyped = kept.filter(({ old, now }) => differ(old.type, now.type)).map(({ now }) => now);
  const [only] = retyped;
  if (only && retyped.length === 1 && only.type.length <= SHORT_TYPE)
    clauses.push(`now ${isFunction ? 'takes' : 'has'} ${quoted(only.name)} as ${quoted(only.type)}`);
  else if (only) clauses.push(`changes the type of ${names(retyped.map(({ name }) => name))}`);
  const required = kept
    .filter(({ old, now }) => old.optional && !now.optional && old.type === now.type)
    .map(({ now }) => now.name);
  if (required.length > 0) clauses.push(`now requires ${names(required)}`);
  if (!isFunction) return clauses.filter((clause) => clause !== false);

  const isPositional = !children(after.node, 'parameter').some(
    (each) => child(each, 'target') || each.modifiers.includes('keyword'),
  );
  const order = kept.map(({ old }) => olds.indexOf(old));
  if (isPositional && order.some((place, at) => place < (order[at - 1] ?? 0)))
    clauses.push('takes its parameters in another order');
  if (after.owner && !before.owner) clauses.push('is now a method');
  const result = typeOf(after.node);
  if (differ(typeOf(before.node), result))
    clauses.push(result.length <= SHORT_TYPE ? `now returns ${quoted(result)}` : 'returns another type');
  const [wasAsync, isAsync] = [before, after].map(({ node }) => node.modifiers.includes('async'));
  if (wasAsync !== isAsync) clauses.push(isAsync ? 'is now async' : 'is no longer async');
  return clauses.filter((clause) => clause !== false);
}
