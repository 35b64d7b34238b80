import { memo } from '../../../core/memo.ts';
import type { Node } from '../../../languages/program.ts';
import { type Binding, bindingOf } from '../../../semantic/bindings.ts';
import { originOf } from '../../../semantic/definitions.ts';
import { argumentsOf, holderOf, isCall, methodCalledOn, unwrap } from '../../../semantic/expressions.ts';
import { branchValues, callsByName, functionsOf, parametersOf, resultsOf } from '../../../semantic/functions.ts';
import { child, enclosing, functionName, receiverOf } from '../../../syntax/nodes.ts';

// Tells which objects were reached by computed keys, whatever the order of the statements.

/** A variable, a property that nothing declares, or a function that stands for its own `this`. */
export type Holder = Binding | Node;

/** A value is what `from` holds, or with a `key` a property of that. */
export interface Link {
  from: Holder;
  key?: Node;
}

const MAX_HOLDERS = 40;
const MAX_CALLS = 20;
const MAX_DEPTH = 6;
const COUNTER = /^([ijnxy]|ii|idx|\w*index|pos|len|length|level|depth|offset)$/i;
const TAKES_ITEM = /^(pop|shift|at|last)$/;

/** A search's result is a number, whatever was searched for. */
export const isPosition = (key: Node): boolean => isCall(originOf(key), /^(find(Last)?Index|(lastI|i)ndexOf)$/);

/** It can be any text, and is no counter or constant. */
export function isComputed(key: Node | undefined): boolean {
  if (key && isPosition(key)) return false;
  if (key?.kind === 'call')
    return TAKES_ITEM.test(key.name ?? '') || [receiverOf(key), argumentsOf(key)[0]].some(isText);
  if (key?.kind === 'unary' || key?.kind === 'cast') return isComputed(child(key, 'value'));
  if (key?.kind !== 'name')
    return key?.kind === 'index' || (key?.kind === 'member' && /^(key|name|value|prop\w*|path)$/.test(key.name ?? ''));
  const definitions = bindingOf(key)?.definitions ?? [];
  if (definitions.some(({ node, value }) => node.kind === 'loop' || value?.kind === 'index')) return true;
  const isFixed =
    definitions.length > 0 &&
    definitions.every(
      ({ kind, value }) =>
        kind === 'import' ||
        value?.kind === 'number' ||
        value?.kind === 'string' ||
        isCall(value, /^(require|Symbol)$/),
    );
  return !isFixed && !COUNTER.test(key.name ?? '') && !/^[A-Z_]+$/.test(key.name ?? '');
}

function isText(part: Node | undefined): boolean {
  return !!part && !/^[A-Z]/.test(part.name ?? '') && isComputed(part);
}

/** The arguments of each call, after its `this`. Recursion goes through so many wrappers that the name must do. */
function callsTo(definition: Node): (Node | undefined)[][] {
  const names = new Set([functionName(definition), holderOf(definition)?.name]);
  const named = (name: string | undefined): Node[] => (name && callsByName(definition.program).get(name)) || [];
  const indirect = [...named('call'), ...named('apply')].filter((call) => names.has(receiverOf(call)?.name ?? ''));
  return [
    ...(definition.role === 'argument' ? named(definition.name) : [...names].flatMap(named))
      .slice(0, MAX_CALLS)
      .map((call) => [undefined, ...argumentsOf(call)]),
    ...indirect.map((call) => argumentsOf(call).flatMap((it) => (it.kind === 'list' ? it.children : it))),
  ];
}

/** The places where the function is given to another. */
function mentionsOf(definition: Node): Node[] {
  const references = bindingOf(holderOf(definition) ?? definition)?.references ?? [];
  return [definition, ...references].filter(({ role }) => role === 'argument');
}

const nextArgument = (mention: Node): Node | undefined =>
  argumentsOf(mention.parent)[argumentsOf(mention.parent).indexOf(mention) + 1];

function valuesOfParameter(parameter: Node): (Node | undefined)[] {
  const definition = parameter.parent ?? parameter;
  const position = parametersOf(definition).indexOf(parameter) + 1;
  const end = parameter.modifiers.includes('rest') ? undefined : position + 1;
  const reductions = position === 1 ? mentionsOf(definition).filter(({ parent }) => isCall(parent, /^reduce$/)) : [];
  return [...callsTo(definition).flatMap((given) => given.slice(position, end)), ...reductions.map((it) => it.parent)];
}

function valuesOf(holder: Holder): (Node | undefined)[] {
  if (holder.kind === 'member') return [];
  if (!('definitions' in holder))
    return [...callsTo(holder).map(([self]) => self), ...mentionsOf(holder).map(nextArgument)];
  const pushed = holder.references.map(methodCalledOn).filter((call) => isCall(call, /^(push|unshift)$/));
  const parts = (node: Node): Node[] =>
    /^(list|map|pair)$/.test(node.kind) ? node.children.filter(({ role }) => role !== 'key').flatMap(parts) : [node];
  return [
    ...holder.definitions.flatMap(({ kind, node, value }) =>
      kind === 'parameter' ? valuesOfParameter(node) : kind === 'assignment' ? value : [],
    ),
    // A list that is pushed to and taken from replaces recursion.
    ...(holder.references.some((it) => isCall(methodCalledOn(it), /^(pop|shift)$/))
      ? pushed.flatMap(argumentsOf).flatMap(parts)
      : []),
  ];
}

function linksOfCall(call: Node, inner: (part: Node | undefined) => Link[]): Link[] {
  const [first, second] = argumentsOf(call);
  if (call.op === 'new') return [];
  if (call.name === 'reduce') return [...functionsOf(first).flatMap(resultsOf), second].flatMap(inner);
  if (TAKES_ITEM.test(call.name ?? '')) return inner(receiverOf(call));
  if (/get|lookup/i.test(call.name ?? '') && isComputed(second))
    return inner(first).map(({ from }) => ({ from, key: second }));
  const [callee] = functionsOf(child(call, 'callee'));
  if (callee) return resultsOf(callee).flatMap(inner);
  return /clone|copy|create/i.test(call.name ?? '') ? [] : inner(first);
}

/** Where the value of an expression comes from. */
export function linksOf(expression: Node | undefined, depth = 0): Link[] {
  const inner = (part: Node | undefined): Link[] => linksOf(part, depth + 1);
  if (!expression || depth > MAX_DEPTH) return [];
  return branchValues(unwrap(expression)).flatMap((node): Link[] => {
    if (node !== expression) return inner(node);
    if (node.kind === 'assign') return [...inner(child(node, 'target')), ...inner(child(node, 'value'))];
    if (node.kind === 'call') return linksOfCall(node, inner);
    if (node.kind === 'index') {
      const [object, key] = [child(node, 'object'), child(node, 'key')];
      const definition = object?.name === 'arguments' ? enclosing(node, 'function') : undefined;
      if (definition) return callsTo(definition).flatMap((given) => given.slice(1).flatMap(inner));
      return isComputed(key) ? inner(object).map(({ from }) => ({ from, key })) : inner(object);
    }
    const from = node.name === 'this' && node.kind === 'name' ? ownerOfThis(node) : bindingOf(node);
    return from || node.kind === 'member' ? [{ from: from ?? node }] : [];
  });
}

function ownerOfThis(node: Node): Node | undefined {
  const definition = enclosing(node, 'function');
  return definition?.syntax === 'arrow_function' ? ownerOfThis(definition) : definition;
}

const linksInto = memo((holder: Holder): Link[] => valuesOf(holder).flatMap((value) => linksOf(value)));

/** The holder, and those whose values or properties it may hold. */
export const holdersBehind = memo((holder: Holder): ReadonlySet<Holder> => {
  const found = new Set([holder]);
  for (const each of found) for (const { from } of linksInto(each)) if (found.size < MAX_HOLDERS) found.add(from);
  return found;
});

/** The holders behind this one that are replaced by a property of their own value, in a loop or by recursion. */
export const walkersBehind = memo((holder: Holder): Holder[] =>
  [...holdersBehind(holder)].filter((walker) =>
    linksInto(walker).some(({ from, key }) => key && holdersBehind(from).has(walker)),
  ),
);

/** The computed keys that lead straight to an object. */
export function keysTo(object: Node): Node[] {
  return linksOf(object).flatMap(({ from, key }) => key ?? linksInto(from).flatMap((link) => link.key ?? []));
}
