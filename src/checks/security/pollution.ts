import { memo } from '../../core/memo.ts';
import {
  child,
  children,
  enclosing,
  excerpt,
  find,
  functionName,
  receiverOf,
  textOf,
  walk,
} from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import { namesOf } from '../../taint/context.ts';
import { originsOf } from '../../taint/origins.ts';
import type { Scopes } from '../../taint/scopes.ts';
import { describe } from './flow.ts';
import { maskOf } from '../../taint/vocabulary.ts';
import type { Match } from '../tool.ts';
import type { Source } from '../../syntax/source.ts';
import { programTool } from './program-tool.ts';

const COUNTER = /^([ijnxy]|ii|idx|\w*index|pos|len|length|level|depth|offset)$/i;
const KEY_CHECK =
  /(valid|safe|illegal|forbid|allow|block|black|proto|pollut|danger|reserved)\w*\s*(\(|\.(has|includes|indexOf|test))/i;

/** Writes under a computed key, in a function that also steps down into the object by a computed key. */
export const pollutingWrite = programTool(
  'polluting-write',
  'Finds deep merges and path setters that can reach a prototype. Captures `$write`, `$key`, `$function` and `$guard` (none or partial).',
  (program, source) => {
    const { scopes } = namesOf(program);
    const verdicts = new Map<string, string | undefined>();
    return program.all('assign').flatMap((assign) => {
      const target = child(assign, 'target');
      const [object, key] = [child(target, 'object'), child(target, 'key')];
      if (!target || !object || assign.op !== '=') return [];
      const nested = nestedWrite(program, source, assign, object);
      const owner = ownerOf(assign);
      if (nested || !owner || !key || object.kind !== 'name' || !isComputed(key, scopes)) return nested ?? [];

      const id = `${owner.start} ${object.name}`;
      if (!verdicts.has(id)) verdicts.set(id, verdictOn(program, owner, object, scopes));
      const guard = verdicts.get(id);
      if (!guard || isEmptyContainer(child(assign, 'value')) || isOwnKey(key, object, scopes)) return [];
      const captures = {
        write: excerpt(program, target),
        key: excerpt(program, key),
        function: functionName(owner) ?? 'this function',
        guard,
      };
      return { line: assign.line, captures, certainty: 'likely' as const };
    });
  },
);

/** The walk may be in the function itself, or in one that calls it to do the last step. */
function verdictOn(program: Program, owner: Node, object: Node, scopes: Scopes): string | undefined {
  if (descends(owner, object, scopes)) return guardOf(program, owner, object, scopes);
  const position = children(owner, 'parameter').findIndex((parameter) => parameter.name === object.name);
  for (const call of position < 0 ? [] : scopes.callsOf(owner)) {
    const [caller, passed] = [ownerOf(call), children(call, 'argument')[position]];
    if (caller && passed?.kind === 'name' && descends(caller, passed, scopes))
      return guardOf(program, caller, passed, scopes);
  }
  return undefined;
}

/** Spares most files the flow analysis. */
const mayReadRequests = memo((program: Program) =>
  /\b(req|request|ctx|location|Query|Body|Param)\b/.test(program.text),
);

/** `a[key].b = value`, where the request chooses the key. */
function nestedWrite(program: Program, source: Source, assign: Node, object: Node): Match | undefined {
  const key = child(object, 'key');
  if (!key || key.kind === 'string' || key.kind === 'number' || !mayReadRequests(program)) return undefined;
  const origins = originsOf(program);
  const taint = origins
    .of(origins.valueOf(key))
    .find((it) => it.kind !== 'parameter' && it.doubt < 2 && !(it.cleaned & maskOf('key')));
  if (!taint || taint.lead) return undefined;
  const match = describe(source, program, assign, taint, 'likely');
  const captures = {
    write: match.captures.sink ?? '',
    key: match.captures.source ?? '',
    function: 'this handler',
    guard: 'none',
  };
  return { ...match, captures };
}

/** The function that a write belongs to, looking past callbacks. */
function ownerOf(node: Node): Node | undefined {
  let owner = enclosing(node, 'function');
  while (
    owner?.role === 'argument' &&
    !owner.name &&
    /each|reduce|map|some|every|for/i.test(owner.parent?.name ?? '')
  ) {
    const outer = enclosing(owner, 'function');
    if (!outer) break;
    owner = outer;
  }
  return owner;
}

function isComputed(key: Node | undefined, scopes: Scopes): boolean {
  if (key?.kind === 'call') return /^(pop|shift|at|trim|last)$/.test(key.name ?? '');
  if (key?.kind === 'unary' || key?.kind === 'cast') return isComputed(child(key, 'value'), scopes);
  if (key?.kind !== 'name')
    return key?.kind === 'index' || (key?.kind === 'member' && /^(key|name|value|prop\w*)$/.test(key.name ?? ''));
  const definitions = scopes.definitionsOf(key);
  const enumerated = definitions.some(({ node }) => node.kind === 'loop');
  const fixed =
    definitions.length > 0 && definitions.every(({ value }) => value?.kind === 'number' || value?.kind === 'string');
  return enumerated || (!fixed && !COUNTER.test(key.name ?? '') && !/^[A-Z_]+$/.test(key.name ?? ''));
}

/** The key comes from going over the very object that is written. */
function isOwnKey(key: Node, object: Node, scopes: Scopes): boolean {
  const loop =
    key.kind === 'name' ? scopes.definitionsOf(key).findLast(({ node }) => node.start < key.start)?.node : undefined;
  const listed = loop?.kind === 'loop' ? child(loop, 'value') : undefined;
  const lists = listed?.kind === 'name' ? [listed, scopes.definitionsOf(listed)[0]?.value] : [listed];
  return lists.some((list) => (list?.kind === 'call' ? child(list, 'argument') : list)?.name === object.name);
}

function isEmptyContainer(value: Node | undefined): boolean {
  if (value?.kind === 'if') return isEmptyContainer(child(value, 'then')) && isEmptyContainer(child(value, 'else'));
  return (value?.kind === 'map' || value?.kind === 'list') && value.children.length === 0;
}

/** Whether the object is replaced by one of its own properties, by a loop, a `reduce` or recursion. */
function descends(owner: Node, object: Node, scopes: Scopes): boolean {
  const isStep = (node: Node | undefined, hops = 0): boolean => {
    if (!node || hops > 3) return false;
    if (node.kind === 'index')
      return child(node, 'object')?.name === object.name && isComputed(child(node, 'key'), scopes);
    if (node.kind === 'name')
      return !!scopes.definitionsOf(node).some(({ value }) => node.name !== object.name && isStep(value, hops + 1));
    if (node.kind === 'call') {
      const [first, second] = children(node, 'argument');
      return /get|lookup/i.test(node.name ?? '') && first?.name === object.name && isComputed(second, scopes);
    }
    const passesOn =
      node.kind === 'if' ||
      node.kind === 'assign' ||
      node.kind === 'cast' ||
      node.kind === 'unary' ||
      /^(\|\||\?\?|&&)$/.test(node.op ?? '');
    return passesOn && node.children.some((part) => part.role !== 'condition' && isStep(part, hops));
  };
  const declaration = scopes.definitionsOf(object)[0]?.node;
  const isAccumulator = declaration?.kind === 'parameter' && declaration.parent?.parent?.name === 'reduce';
  // Each level of the recursion writes to a new object.
  const isCopy = scopes.definitionsOf(object).every(({ value }) => value?.kind === 'map');
  const step = (node: Node): boolean => {
    if (node.kind === 'assign')
      return (
        child(node, 'target')?.kind === 'name' &&
        child(node, 'target')?.name === object.name &&
        isStep(child(node, 'value'))
      );
    if (node.kind === 'return' || node.role === 'body')
      return isAccumulator && isStep(node.kind === 'return' ? child(node, 'value') : node);
    return (
      !isCopy &&
      node.kind === 'call' &&
      children(node, 'argument').some((argument) => isStep(argument)) &&
      leadsBack(node, owner, scopes)
    );
  };
  // A caller may hold the result of the walk: `parent = walk(object, path); parent[last] = value`.
  const walked = scopes
    .definitionsOf(object)
    .some(({ value }) => value?.name === 'reduce' && find(value, (node) => node.kind === 'index'));
  return !!walked || !!find(owner, step);
}

function leadsBack(call: Node, owner: Node, scopes: Scopes): boolean {
  const name = functionName(owner);
  const called = /^(call|apply)$/.test(call.name ?? '') ? receiverOf(call) : child(call, 'callee');
  const callee = scopes.functionOf(called);
  if (callee === owner || (name !== undefined && called?.name === name)) return true;
  return !!name && !!find(callee, (node) => (node.kind === 'name' || node.kind === 'member') && node.name === name);
}

/** How well the function, with the helpers and constants that it uses, keeps dangerous keys out. */
function guardOf(program: Program, owner: Node, object: Node, scopes: Scopes): string | undefined {
  const reached = new Set([owner]);
  for (const place of reached) {
    if (reached.size > 40) break;
    walk(place, (node) => {
      const definitions = node.kind === 'name' ? scopes.definitionsOf(node) : [];
      for (const { value } of definitions ?? [])
        if (value && (value.start < owner.start || value.end > owner.end)) reached.add(value);
    });
  }
  const mentions = (word: RegExp): boolean =>
    [...reached].some((place) =>
      find(place, (node) => (node.kind === 'string' || node.kind === 'regex') && word.test(node.value ?? '')),
    );
  const text = textOf(program, owner);
  if (mentions(/__proto__/)) return mentions(/constructor|prototype/) || /isPlain/.test(text) ? undefined : 'partial';
  const ownCheck = find(
    owner,
    (node) =>
      node.kind === 'call' &&
      /hasOwn|^has$/i.test(textOf(program, child(node, 'callee') ?? node)) &&
      [receiverOf(node), child(node, 'argument')].some((it) => it?.name === object.name),
  );
  return ownCheck || KEY_CHECK.test(text) || /create\(null\)/.test(text) ? undefined : 'none';
}
