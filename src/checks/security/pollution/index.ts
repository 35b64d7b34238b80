import { groupBy } from '../../../core/groups.ts';
import { memo } from '../../../core/memo.ts';
import { isApplicationCode } from '../../../frameworks/application.ts';
import { STORES_NAME } from '../../../frameworks/guesses.ts';
import type { Node, Program } from '../../../languages/program.ts';
import { type Module, moduleOf } from '../../../project/index.ts';
import { bindingOf } from '../../../semantic/bindings.ts';
import { originOf } from '../../../semantic/definitions.ts';
import { argumentsOf, rootOf } from '../../../semantic/expressions.ts';
import { child, enclosing, functionName, receiverOf } from '../../../syntax/nodes.ts';
import { analysisFor } from '../../../taint/analysis.ts';
import { isPublic } from '../../../taint/callers.ts';
import { type Path, pathsInto } from '../../../taint/paths.ts';
import { changedCode } from '../../changed-code.ts';
import { NO_ARGUMENTS, codeOf, matchAt } from '../../match.ts';
import type { Match, SourceTool } from '../../tool.ts';
import { describe } from '../flow-evidence.ts';
import { guardOf } from './guards.ts';
import { type Holder, holdersBehind, isComputed, isPosition, keysTo, linksOf, walkersBehind } from './walks.ts';

/** `object[key] = value` however it is spelt, or a `delete`. */
interface Write {
  node: Node;
  object: Node;
  key: Node | undefined;
  value: Node | undefined;
}

/** Writes this close together are two branches of one step. */
const NEARBY_LINES = 2;

export const pollutingWrite: SourceTool = {
  name: 'polluting-write',
  description:
    'Finds deep merges and path setters that can reach a prototype. Captures `$write`, `$key`, `$function` and `$guard` (none or partial).',
  args: NO_ARGUMENTS,
  find(source) {
    const module = moduleOf(source);
    if (!module) return [];
    const code = changedCode(source);
    const writes = [...code.all('assign'), ...code.all('call'), ...code.all('unary')].flatMap(
      (node) => writeAt(node) ?? [],
    );
    return [...groupBy(writes, ({ node }) => ownerOf(node))].flatMap(([owner, group]) => {
      const matches = group.flatMap(
        (write) => chosenByRequest(module, write) ?? (owner && walkedWrite(module, owner, write)) ?? [],
      );
      // One fault lets all of a function's writes through, and its last ones store the value.
      const [last, before] = matches.sort((a, b) => b.line - a.line);
      return last && before && last.line - before.line > NEARBY_LINES ? [before, last] : (last ?? []);
    });
  },
};

function writeAt(node: Node): Write | undefined {
  if (node.kind === 'assign') {
    const target = child(node, 'target');
    const object = node.op === '=' ? child(target, 'object') : undefined;
    return object && { node, object, key: child(target, 'key'), value: child(node, 'value') };
  }
  const deleted = node.kind === 'unary' && node.op === 'delete' ? child(child(node, 'value'), 'object') : undefined;
  if (deleted) return { node, object: deleted, key: child(deleted.parent, 'key'), value: undefined };
  if (!/^(Object|Reflect)$/.test(receiverOf(node)?.name ?? '')) return undefined;
  const [object, second, value] = argumentsOf(node);
  if (object && /^(set|defineProperty)$/.test(node.name ?? '')) return { node, object, key: second, value };
  const entry = node.name === 'assign' ? second?.children.find(({ kind }) => kind === 'pair') : undefined;
  return object && entry && { node, object, key: computedKeyOf(entry), value: child(entry, 'value') };
}

function computedKeyOf(entry: Node): Node | undefined {
  const key = child(entry, 'key');
  return key?.kind === 'other' ? key.children[0] : undefined;
}

function walkedWrite(module: Module, owner: Node, { node, object, key, value }: Write): Match | undefined {
  if (!key || !isComputed(key) || isEmptyContainer(value) || isOwnKey(key, object)) return undefined;
  const starts = linksOf(object).map(({ from }) => from);
  const walkers = starts.flatMap(walkersBehind);
  if (walkers.length === 0 && !storesByTwoKeys(owner, object)) return undefined;
  const holders = starts.flatMap((start) => [...holdersBehind(start)]);
  if (startsWithoutPrototype(holders)) return undefined;
  const functions = new Set([owner, ...walkers.flatMap((walker) => functionOf(walker) ?? [])]);
  const guard = guardOf([...functions], new Set([...starts, ...walkers].map(nameOf)));
  // Two keys are too few for `constructor.prototype`.
  if (guard === 'full' || (guard === 'partial' && walkers.length === 0)) return undefined;
  // An application shows where its keys come from.
  if (isApplicationCode(module) && !pathToKey(module, node, key)) return undefined;
  const write = child(node, 'target') ?? `${codeOf(object)}[${codeOf(key)}]`;
  return matchAt(node, { write, key, guard, function: functionName(owner) ?? 'this function' });
}

const nameOf = (holder: Holder): string => ('definitions' in holder ? holder.name : 'this');

function functionOf(holder: Holder): Node | undefined {
  const place = 'definitions' in holder ? holder.definitions[0]?.node : child(holder, 'body');
  return place && ownerOf(place);
}

/** `store[group][key] = value` in a public function that stores or parses what any caller gives it. */
function storesByTwoKeys(owner: Node, object: Node): boolean {
  if (!STORES_NAME.test(functionName(owner) ?? '')) return false;
  return keysTo(object).length > 0 && isPublic(owner);
}

/** Every object that it makes has no prototype, and no caller supplies another. */
function startsWithoutPrototype(holders: Holder[]): boolean {
  const definitions = holders.flatMap((holder) => ('definitions' in holder ? holder.definitions : []));
  const isGiven = ({ kind, parent }: Node): boolean => kind === 'parameter' && !!parent && isPublic(parent);
  return (
    definitions.some(({ value }) => value && /create\(null\)|__proto__: *null/.test(codeOf(value))) &&
    !definitions.some(({ node }) => isGiven(node))
  );
}

/** Spares most files the flow analysis. */
const mayReadRequests = memo((program: Program) =>
  /\b(req|request|ctx|location|Query|Body|Param)\b/.test(program.text),
);

function pathToKey(module: Module, node: Node, key: Node): Path | undefined {
  const sink = { module, node, kind: 'key' as const, inputs: [key], guess: true, needsEvidence: false };
  return pathsInto(analysisFor(module), sink).find(({ certainty, flow }) => certainty !== 'suspected' && !flow.lead);
}

/** `a[key].b = value`, where the request chooses the key. */
function chosenByRequest(module: Module, { node, object, key: last }: Write): Match | undefined {
  if (!mayReadRequests(node.program)) return undefined;
  const key = child(isComputed(last) ? originOf(object) : object, 'key');
  if (!key || key.kind === 'string' || key.kind === 'number' || isPosition(key)) return undefined;
  const path = pathToKey(module, node, key);
  if (!path || guardOf([ownerOf(node) ?? node], new Set([rootOf(originOf(object)).name])) !== 'none') return undefined;
  const match = describe(analysisFor(module), module, path);
  const { sink: write = '', source = '' } = match.captures;
  return { ...match, captures: { write, key: source, function: 'this handler', guard: 'none' } };
}

/** The function that a node belongs to, looking past callbacks. */
function ownerOf(node: Node): Node | undefined {
  const owner = enclosing(node, 'function');
  const isCallback =
    owner?.role === 'argument' && !owner.name && /each|reduce|map|some|every|for/i.test(owner.parent?.name ?? '');
  return (isCallback && ownerOf(owner)) || owner;
}

/** The key comes from going over the very object that is written. */
function isOwnKey(key: Node, object: Node): boolean {
  const giver = bindingOf(key)?.definitions.findLast(({ node }) => node.start < key.start)?.node;
  const each = giver?.kind === 'parameter' && giver.parent?.role === 'argument' ? giver.parent.parent : undefined;
  const listed = each ? receiverOf(each) : giver?.kind === 'loop' ? child(giver, 'value') : undefined;
  const lists = listed ? [listed, originOf(listed)] : [];
  return lists.some((list) => codeOf((list.kind === 'call' && child(list, 'argument')) || list) === codeOf(object));
}

function isEmptyContainer(value: Node | undefined): boolean {
  if (value?.kind === 'if') return isEmptyContainer(child(value, 'then')) && isEmptyContainer(child(value, 'else'));
  return (value?.kind === 'map' || value?.kind === 'list') && value.children.length === 0;
}
