import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import { child, children, enclosing, find, functionName, receiverOf, walk } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import { moduleOf } from '../../project/index.ts';
import { type Definition, bindingOf, parameterOf } from '../../semantic/bindings.ts';
import { callsOf, functionsOf, resultsOf } from '../../semantic/functions.ts';
import { analysisFor } from '../../taint/analysis.ts';
import { pathsInto } from '../../taint/paths.ts';
import { describe } from './flow-evidence.ts';
import type { Match, SourceTool } from '../tool.ts';
import type { Source } from '../../syntax/source.ts';
import { changedCode } from '../changed-code.ts';
import { NO_ARGUMENTS, codeOf, matchAt } from '../match.ts';
import { isPublic } from '../../taint/callers.ts';

const COUNTER = /^([ijnxy]|ii|idx|\w*index|pos|len|length|level|depth|offset)$/i;
const KEY_CHECK =
  /(valid|safe|illegal|forbid|allow|block|black|proto|pollut|danger|reserved)\w*\s*(\(|\.(has|includes|indexOf|test))/i;

/** One fault lets all of a function's writes through, and its last ones store the value. */
const WRITES_PER_FUNCTION = 2;

/** Writes under a computed key, in a function that also steps down into the object by a computed key. */
export const pollutingWrite: SourceTool = {
  name: 'polluting-write',
  description:
    'Finds deep merges and path setters that can reach a prototype. Captures `$write`, `$key`, `$function` and `$guard` (none or partial).',
  args: NO_ARGUMENTS,
  find(source) {
    const writes = changedCode(source)
      .all('assign')
      .filter((assign) => assign.op === '=' && child(child(assign, 'target'), 'object'));
    return [...groupBy(writes, ownerOf)].flatMap(([owner, group]) => {
      const verdicts = new Map<string | undefined, string | undefined>();
      const guardFor = (object: Node): string | undefined => {
        if (!verdicts.has(object.name)) verdicts.set(object.name, owner && verdictOn(owner, object));
        return verdicts.get(object.name);
      };
      const matches = group.flatMap((assign) => chosenByRequest(source, assign) ?? walkedWrite(assign, guardFor) ?? []);
      return matches.slice(-WRITES_PER_FUNCTION);
    });
  },
};

function walkedWrite(assign: Node, guardFor: (object: Node) => string | undefined): Match | undefined {
  const write = child(assign, 'target');
  const [object, key] = [child(write, 'object'), child(write, 'key')];
  if (!write || !object || !key || !isComputed(key) || isEmptyContainer(child(assign, 'value'))) return undefined;
  const owner = ownerOf(assign);
  const guard =
    object.kind === 'name' ? guardFor(object) : owner && takesBothKeys(owner, object, key) && guardOf(owner, object);
  if (!owner || !guard || (object.name && isOwnKey(key, object))) return undefined;
  return matchAt(assign, { write, key, guard, function: functionName(owner) ?? 'this function' });
}

/** `store[group][key] = value` in a function that lets any caller choose both keys and the value. */
function takesBothKeys(owner: Node, outer: Node, key: Node): boolean {
  const value = child(outer.parent?.parent, 'value');
  const group = child(outer, 'key');
  const isGiven = (node: Node | undefined): boolean => !!node && parameterOf(node)?.parent === owner;
  return (
    isComputed(group) &&
    [group, key, value].every(isGiven) &&
    isPublic(owner) &&
    /^(set|put)/.test(functionName(owner) ?? '')
  );
}

function definitionsOf(name: Node): readonly Definition[] {
  return bindingOf(name)?.definitions ?? [];
}

/** The walk may be in the function itself, or in one that calls it to do the last step. */
function verdictOn(owner: Node, object: Node): string | undefined {
  if (descends(owner, object)) return guardOf(owner, object);
  // `parent = walk(object, path); parent[last] = value`.
  const [walker] = functionsOf(child(definitionsOf(object)[0]?.value, 'callee'));
  const walks = (result: Node): boolean => !!walker && result.kind === 'name' && descends(walker, result);
  if (walker && walker !== owner && resultsOf(walker).some(walks))
    return guardOf(walker, object) && guardOf(owner, object);
  const position = children(owner, 'parameter').findIndex((parameter) => parameter.name === object.name);
  for (const call of position < 0 ? [] : callsOf(owner)) {
    const [caller, passed] = [ownerOf(call), children(call, 'argument')[position]];
    if (caller && passed?.kind === 'name' && descends(caller, passed)) return guardOf(caller, passed);
  }
  return undefined;
}

/** Spares most files the flow analysis. */
const mayReadRequests = memo((program: Program) =>
  /\b(req|request|ctx|location|Query|Body|Param)\b/.test(program.text),
);

/** `a[key].b = value`, where the request chooses the key. */
function chosenByRequest(source: Source, assign: Node): Match | undefined {
  const key = child(child(child(assign, 'target'), 'object'), 'key');
  if (!key || key.kind === 'string' || key.kind === 'number' || !mayReadRequests(assign.program)) return undefined;
  const module = moduleOf(source);
  if (!module) return undefined;
  const analysis = analysisFor(module);
  const path = pathsInto(analysis, {
    module,
    node: assign,
    kind: 'key',
    inputs: [key],
    guess: true,
    needsEvidence: false,
  }).find(({ certainty, flow }) => certainty !== 'suspected' && !flow.lead);
  if (!path) return undefined;
  const match = describe(analysis, module, path);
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

function isComputed(key: Node | undefined): boolean {
  if (key?.kind === 'call') return /^(pop|shift|at|trim|last)$/.test(key.name ?? '');
  if (key?.kind === 'unary' || key?.kind === 'cast') return isComputed(child(key, 'value'));
  if (key?.kind !== 'name')
    return key?.kind === 'index' || (key?.kind === 'member' && /^(key|name|value|prop\w*)$/.test(key.name ?? ''));
  const definitions = definitionsOf(key);
  const enumerated = definitions.some(({ node }) => node.kind === 'loop');
  const fixed =
    definitions.length > 0 && definitions.every(({ value }) => value?.kind === 'number' || value?.kind === 'string');
  return enumerated || (!fixed && !COUNTER.test(key.name ?? '') && !/^[A-Z_]+$/.test(key.name ?? ''));
}

/** The key comes from going over the very object that is written. */
function isOwnKey(key: Node, object: Node): boolean {
  const loop =
    key.kind === 'name' ? definitionsOf(key).findLast(({ node }) => node.start < key.start)?.node : undefined;
  const listed = loop?.kind === 'loop' ? child(loop, 'value') : undefined;
  const lists = listed?.kind === 'name' ? [listed, definitionsOf(listed)[0]?.value] : [listed];
  return lists.some((list) => (list?.kind === 'call' ? child(list, 'argument') : list)?.name === object.name);
}

function isEmptyContainer(value: Node | undefined): boolean {
  if (value?.kind === 'if') return isEmptyContainer(child(value, 'then')) && isEmptyContainer(child(value, 'else'));
  return (value?.kind === 'map' || value?.kind === 'list') && value.children.length === 0;
}

/** Whether the object is replaced by one of its own properties, by a loop, a `reduce` or recursion. */
function descends(owner: Node, object: Node): boolean {
  const isStep = (node: Node | undefined, hops = 0): boolean => {
    if (!node || hops > 3) return false;
    if (node.kind === 'index') return child(node, 'object')?.name === object.name && isComputed(child(node, 'key'));
    if (node.kind === 'name')
      return !!definitionsOf(node).some(({ value }) => node.name !== object.name && isStep(value, hops + 1));
    if (node.kind === 'call') {
      const [first, second] = children(node, 'argument');
      return /get|lookup/i.test(node.name ?? '') && first?.name === object.name && isComputed(second);
    }
    const passesOn =
      node.kind === 'if' ||
      node.kind === 'assign' ||
      node.kind === 'cast' ||
      node.kind === 'unary' ||
      /^(\|\||\?\?|&&)$/.test(node.op ?? '');
    return passesOn && node.children.some((part) => part.role !== 'condition' && isStep(part, hops));
  };
  const declaration = definitionsOf(object)[0]?.node;
  const isAccumulator = declaration?.kind === 'parameter' && declaration.parent?.parent?.name === 'reduce';
  // Each level of the recursion writes to a new object.
  const isCopy = definitionsOf(object).every(({ value }) => value?.kind === 'map');
  const step = (node: Node): boolean => {
    if (isAccumulator && (node.kind === 'return' || (node.role === 'body' && node.kind !== 'block')))
      return isStep(node.kind === 'return' ? child(node, 'value') : node);
    if (node.kind === 'assign')
      return (
        child(node, 'target')?.kind === 'name' &&
        child(node, 'target')?.name === object.name &&
        isStep(child(node, 'value'))
      );
    return (
      !isCopy &&
      node.kind === 'call' &&
      children(node, 'argument').some((argument) => isStep(argument)) &&
      leadsBack(node, owner)
    );
  };
  // `parent = path.reduce(step, object); parent[last] = value`.
  const walked = definitionsOf(object).some(
    ({ value }) => value?.name === 'reduce' && find(value, (node) => node.kind === 'index'),
  );
  // A parser of sections starts at the top, and goes to `top[name]` at each heading.
  const [top, ...later] = definitionsOf(object).flatMap(({ value }) => value ?? []);
  const isSection = (node: Node): boolean =>
    node.kind === 'index' && child(node, 'object')?.name === top?.name && isComputed(child(node, 'key'));
  const entersSection = top?.kind === 'name' && later.some((value) => find(value, isSection));
  return walked || entersSection || !!find(owner, step);
}

function leadsBack(call: Node, owner: Node): boolean {
  const name = functionName(owner);
  const called = /^(call|apply)$/.test(call.name ?? '') ? receiverOf(call) : child(call, 'callee');
  const callee = functionsOf(called)[0];
  if (callee === owner || (name !== undefined && called?.name === name)) return true;
  return !!name && !!find(callee, (node) => (node.kind === 'name' || node.kind === 'member') && node.name === name);
}

/** How well the function, with the helpers and constants that it uses, keeps dangerous keys out. */
function guardOf(owner: Node, object: Node): string | undefined {
  const reached = new Set([owner]);
  for (const place of reached) {
    if (reached.size > 40) break;
    walk(place, (node) => {
      const definitions = node.kind === 'name' ? definitionsOf(node) : [];
      for (const { value } of definitions)
        if (value && (value.start < owner.start || value.end > owner.end)) reached.add(value);
    });
  }
  const mentions = (word: RegExp): boolean =>
    [...reached].some((place) =>
      find(place, (node) => (node.kind === 'string' || node.kind === 'regex') && word.test(node.value ?? '')),
    );
  const text = codeOf(owner);
  if (mentions(/__proto__/)) return mentions(/constructor|prototype/) || /isPlain/.test(text) ? undefined : 'partial';
  const ownCheck = find(
    owner,
    (node) =>
      node.kind === 'call' &&
      /hasOwn|^has$/i.test(codeOf(child(node, 'callee') ?? node)) &&
      [receiverOf(node), child(node, 'argument')].some((it) => it?.name === object.name),
  );
  return ownCheck || KEY_CHECK.test(text) || /create\(null\)/.test(text) ? undefined : 'none';
}
