import { cleanedByType } from '../frameworks/declarations.ts';
import { ERROR_NAME } from '../frameworks/guesses.ts';
import { NUMBER, maskOf } from '../frameworks/kinds.ts';
import { matchesAt, sourceOfItems, sourceOfPart } from '../frameworks/match.ts';
import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { bindingOf } from '../semantic/bindings.ts';
import { constantOf } from '../semantic/constants.ts';
import { isCoalescing, isLogical } from '../semantic/expressions.ts';
import { branchValues } from '../semantic/functions.ts';
import { keyOf } from '../semantic/keys.ts';
import { type Path, writesOf } from '../semantic/patterns.ts';
import { child } from '../syntax/nodes.ts';
import { callValue } from './calls.ts';
import type { Context } from './context.ts';
import { isLastPiece } from './pieces.ts';
import { picked, readSource, sourceAt, sourceValue } from './sources.ts';
import { concatenated, formatted, interpolated, isList } from './text.ts';
import {
  ANY,
  CLEAN,
  GAP,
  KEYS,
  type Value,
  anyOf,
  anywhereInList,
  derived,
  either,
  field,
  fromOrigin,
  listOf,
  passing,
  resultAt,
  sideBySide,
  withField,
  withKey,
} from './value.ts';
import { propertyAt, variableAt } from './variables.ts';

const LEAVES_NO_TEXT = /^([-+~!]|\+\+|--|typeof|void|delete|sizeof)$/;
const ARITHMETIC = /^([-*^|&]|\*\*|\/\/|[=!]==?|[<>]=?|<=>|>>+|!?instanceof|(not |!)?in|[=!]~)$/;
/** In these languages, `/` also joins paths. */
const JOINS_PATHS = /^(python|ruby|c)$/;

function valuesOf(context: Context, nodes: readonly Node[]): Value[] {
  return nodes.map((node) => context.valueOf(node));
}

/** `text[1:]` in Go or Python. */
function isSlice(node: Node): boolean {
  return node.kind === 'index' && (node.op === ':' || child(node, 'key')?.syntax === 'slice');
}

function read(context: Context, node: Node): Value {
  const { variables, state, models } = context;
  const object = child(node, 'object');
  const variable = variableAt(node);
  const binding = bindingOf(node);
  if (variable && binding) return state.get(variables.slotOf(variable, node));
  if (node.role === 'callee') return CLEAN;
  if (node.name === 'arguments' && !object) return derived([fromOrigin('parameter', node)], 1);

  const owner = context.valueOf(object);
  if (isSlice(node) && !owner.items && !owner.fields) return derived([owner]);
  const name = object ? propertyAt(node) : '';
  const held = variable ? state.get(variables.slotOf(variable, node)) : field(owner, name);
  const whole = object && !owner.fields?.has(name) && sourceOfPart(node, models);
  if (whole) return sourceValue(whole, node, keyOf(node));
  if (name === ANY) return held;
  const isSet = !!owner.fields?.get(name) && !held.fields;
  const source = isSet ? undefined : sourceAt(context, node, owner);
  if (source) return readSource(source, node, held);
  if (node.kind !== 'member' || held === CLEAN) return held;
  // In JavaScript, a variable called `url` may hold what another parser made.
  const isNamesake = ({ guess }: { guess: boolean }): boolean => guess && name === 'pathname';
  const sanitiser = matchesAt('sanitizers', node, models).find((hit) => !isNamesake(hit));
  return sanitiser && !owner.fields?.has(name) ? derived([held], 0, sanitiser.tag.meaning) : passing(held, node);
}

function stepsOf(path: Path): string[] {
  return path.flatMap((step) => (step === '...' ? [] : step === '?' ? ANY : String(step)));
}

/** Writes a value to each target of an assignment, a loop, a pattern or a parameter. */
export function bind(context: Context, node: Node, valueFor: (written: Node | undefined, target: Node) => Value): void {
  const { variables, state } = context;
  for (const { target, path, value: written } of writesOf(node)) {
    const whole = valueFor(written, target);
    // A tuple from a call, or Rust's `Some(x)`, is taken apart only where its items are known.
    const isOpaque = !whole.items && typeof path[0] === 'number' && traitsOf(node).family !== 'javascript';
    const steps = stepsOf(
      isOpaque && (node.kind === 'loop' || traitsOf(node).family !== 'python') ? path.slice(1) : path,
    );
    const isStatus = path.length > 0 && isOpaque && (ERROR_NAME.test(target.name ?? '') || target.name === 'ok');
    const from = node.kind === 'parameter' ? node : node.kind === 'loop' ? undefined : written;
    const isResult =
      isOpaque &&
      traitsOf(node).family === 'go' &&
      whole.taints.some(({ origin }) => origin === written && origin.kind === 'call');
    const tuple = isResult && node.kind === 'assign' ? resultAt(whole, String(path[0])) : whole;
    let value = isStatus ? CLEAN : picked(context, from, tuple, steps, target);
    const variable = variableAt(target);
    const isFirst = typeof variable === 'object' && variable.kind !== 'field' && variable.definitions[0]?.node === node;
    if (isFirst) value = either(value, variables.fromOthers(variable, target));
    const place = variables.placeOf(target);
    // PHP's `$list[] = item`.
    const list =
      target.kind === 'index' && !child(target, 'key') ? variables.placeOf(child(target, 'object')) : undefined;
    if (list) variables.write(list, sideBySide([variables.read(list, state), value], GAP), state, node);
    else variables.write(place, value, state, node.kind === 'parameter' ? undefined : node);
    if (target.kind === 'index') addKey(context, target);
  }
}

function addKey(context: Context, target: Node): void {
  const { variables, state } = context;
  const [place, key] = [variables.placeOf(child(target, 'object')), context.valueOf(child(target, 'key'))];
  if (place && key.taints.length > 0 && !place.fields.includes(ANY))
    variables.write(place, withKey(variables.read(place, state), passing(key, target)), state);
}

function assign(context: Context, node: Node): Value {
  const { variables, state } = context;
  const cleaned = cleanedByType(node);
  const valueFor = (written: Node | undefined): Value =>
    cleaned ? derived([context.valueOf(written)], 0, cleaned) : context.valueOf(written);
  const value = valueFor(child(node, 'value'));
  if (/^:?=$/.test(node.op ?? '=')) {
    bind(context, node, valueFor);
    return value;
  }
  const place = variables.placeOf(child(node, 'target'));
  const old = place ? state.afterChecks(variables.read(place, state)) : CLEAN;
  const updated = /^[+.]=$/.test(node.op ?? '')
    ? concatenated([old, value])
    : node.op === '%='
      ? formatted(old, [value])
      : either(old, value);
  variables.write(place, updated, state, node);
  return updated;
}

function list(context: Context, node: Node, items: Node[]): Value {
  if (node.op === 'comprehension') return anywhereInList(derived(valuesOf(context, items.slice(-1))));
  // C#'s `new Command { Text = a }` sets properties.
  if (items[0]?.kind === 'assign') return anyOf(valuesOf(context, items));
  return items.some(({ op }) => op === '...')
    ? sideBySide(valuesOf(context, items), GAP)
    : listOf(valuesOf(context, items));
}

function entries(context: Context, parts: Node[]): Value {
  return parts.reduce(
    (map: Value, part) => {
      if (part.kind !== 'pair') return either(map, context.valueOf(part));
      const key = child(part, 'key');
      const name = part.name ?? (key && constantOf(key)) ?? ANY;
      const filled = withField(map, [String(name)], context.valueOf(child(part, 'value')));
      return name === ANY ? withKey(filled, context.valueOf(key)) : filled;
    },
    { taints: [], fields: new Map() },
  );
}

function binary(context: Context, node: Node): Value {
  const sides = valuesOf(context, node.children);
  const [first = CLEAN, second = CLEAN] = sides;
  // A left side that is false holds no text.
  if (node.op === '&&') return second;
  if (isLogical(node) || isCoalescing(node)) return anyOf(sides);
  switch (node.op) {
    case '%':
      return first.text === undefined && !JOINS_PATHS.test(traitsOf(node).family) ? CLEAN : formatted(first, [second]);
    case '/':
      return JOINS_PATHS.test(traitsOf(node).family) ? sideBySide(sides, '/') : derived(sides, 0, NUMBER);
    case '+':
    case '.':
      return concatenated(sides);
    case '<<': {
      const value = sideBySide(first.items?.length === 0 ? [second] : sides, isList(first) ? GAP : '');
      context.variables.write(context.variables.placeOf(node.children[0]), value, context.state, node);
      return value;
    }
    default:
      return ARITHMETIC.test(node.op ?? '') ? derived(sides, 0, NUMBER) : anyOf(sides);
  }
}

/** A source whose every part is untrusted, such as a request's stream or an archive, gives those parts to a loop. */
function itemsOf(context: Context, collection: Node | undefined): Value {
  const hit = collection && sourceOfItems(collection, context.models);
  return hit ? sourceValue(hit, collection) : context.valueOf(collection);
}

/** What a loop's variable takes from the collection. */
function looped(loop: Node, target: Node, collection: Value): Value {
  const { family } = traitsOf(loop);
  const written = child(loop, 'target');
  // PHP's `foreach ($items as $key => $value)`, and JavaScript's `for (key in object)`.
  const isKey = written?.kind === 'pair' ? written.children[0] === target : loop.op === 'in' && family === 'javascript';
  if (isKey) return field(collection, KEYS);
  // The same loop gives a list's items and a map's keys.
  const mayBeKey = /^(python|go)$/.test(family) && written?.start === target.start && collection.keys;
  return either(field(collection, ANY), mayBeKey ? field(collection, KEYS) : CLEAN);
}

function asPiece(node: Node, value: Value): Value {
  const isPiece = value.taints.length > 0 && /^(call|index)$/.test(node.kind) && isLastPiece(node);
  return isPiece ? derived([value], 0, maskOf('path')) : value;
}

/** The value of one node, whose operands have been evaluated. */
export function evaluate(context: Context, node: Node): Value {
  const parts = node.children.filter(({ role }) => role !== 'type');
  switch (node.kind) {
    case 'name':
    case 'member':
    case 'index':
      if (!node.declares) return context.state.afterChecks(asPiece(node, read(context, node)));
      bind(context, node, (matched) => context.valueOf(matched));
      return CLEAN;
    case 'assign':
      return assign(context, node);
    case 'loop':
      bind(context, node, (collection, target) => looped(node, target, itemsOf(context, collection)));
      return CLEAN;
    case 'string':
      return interpolated(node, (inner) => context.valueOf(inner));
    case 'list':
      return list(context, node, parts);
    case 'map':
      return parts.length > 0 && !parts.some(({ kind }) => kind === 'pair') && traitsOf(node).family !== 'javascript'
        ? list(context, node, parts)
        : entries(context, parts);
    case 'pair':
      return node.role === 'argument' || node.parent?.kind === 'list' ? entries(context, [node]) : CLEAN;
    case 'binary':
      return binary(context, node);
    case 'unary':
    case 'cast': {
      const value = anyOf(valuesOf(context, parts));
      const cleaned = node.kind === 'cast' ? cleanedByType(node) : LEAVES_NO_TEXT.test(node.op ?? '') ? NUMBER : 0;
      return cleaned ? derived([value], 0, cleaned) : value;
    }
    case 'call':
      return context.state.afterChecks(asPiece(node, callValue(context, node)));
    case 'if':
    case 'switch':
    case 'try':
    case 'block':
    case 'with':
      return anyOf(valuesOf(context, branchValues(node)));
    case 'await':
    case 'yield':
    case 'other':
      return anyOf(valuesOf(context, parts));
    default:
      // An element of JSX escapes what it is given.
      return CLEAN;
  }
}
