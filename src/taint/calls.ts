import { propertyOf, soundsHarmless, soundsLikePropagator, soundsLikeSanitiser } from '../frameworks/guesses.ts';
import { BUILT_IN, type Mask } from '../frameworks/kinds.ts';
import { type Found, isTaggedTemplate, matchesAt, nameOfType } from '../frameworks/match.ts';
import { namesOf } from '../frameworks/names.ts';
import { operandsAt, operandsOf } from '../frameworks/operands.ts';
import type { Node } from '../languages/program.ts';
import { bindingOf, isLocal } from '../semantic/bindings.ts';
import { argumentsOf, holderOf, isLiteral, rootOf, withWrappers } from '../semantic/expressions.ts';
import { calleeOf, functionsOf } from '../semantic/functions.ts';
import { keyOf } from '../semantic/keys.ts';
import { qualifiedName } from '../semantic/names.ts';
import { isAddress } from '../semantic/patterns.ts';
import { isVague, typeOf } from '../semantic/types.ts';
import { child, receiverOf } from '../syntax/nodes.ts';
import type { Context } from './context.ts';
import { EFFECT_OF, type Operands } from './effects.ts';
import { acceptedBy, applyGuard, guardsAfter } from './guards.ts';
import { asTyped, calledSource, sourceAt } from './sources.ts';
import {
  CLEAN,
  type Value,
  allTaints,
  anyOf,
  bothChecked,
  derived,
  either,
  field,
  fromOrigin,
  isSource,
  mapTaints,
  passing,
} from './value.ts';

export function isConstruction({ op, name = '', program }: Node): boolean {
  return op === 'new' || (/^(python|kotlin)$/.test(program.language) && /^[A-Z][a-z]/.test(name));
}

function callbacksOf(call: Node): Node[] {
  return argumentsOf(call).filter(({ kind }) => kind === 'function');
}

/** Whether the project may hold the code that runs. Only linking can tell, so the result waits until then. */
function mayBeOwnCode(
  context: Context,
  call: Node,
  known: { anyObject: boolean; guess: boolean; path: string } | undefined,
): boolean {
  if (!known || calleeOf(call)) return true;
  if (!known.anyObject) return known.guess || known.path.startsWith('.');
  const owner = receiverOf(call);
  const { items, text } = context.valueOf(owner);
  if (!owner || items || text !== undefined) return false;
  const type = typeOf(owner);
  if (!isVague(type)) return context.models.match('types', nameOfType(type), call.program).length === 0;
  return !isLocal(bindingOf(rootOf(owner))) && !allTaints(context.valueOf(owner)).some(isSource);
}

/** `jwt.decode(token)` is no method of a string, and `mapper.map(entry.getName())` none of a list. */
function isOtherMethod(context: Context, call: Node, { tag }: Found<'propagators'>): boolean {
  const owner = receiverOf(call);
  const first = child(call, 'argument');
  if (/^(each|transform|filter)$/.test(tag.meaning))
    return first?.kind === 'call' && context.valueOf(first).taints.some(isSource);
  if (!owner || !/^(same|passes|format|replace|join)$/.test(tag.meaning) || !first) return false;
  const { taints, text } = context.valueOf(owner);
  return text === undefined && !taints.some(isSource) && /^[^()[]+$/.test(qualifiedName(owner) ?? '()');
}

/** A function that is passed by its name, as in `ids.map(Number)`. */
function appliedByName(context: Context, callback: Node, input: Value): Value {
  const [own] = functionsOf(callback);
  if (own) return context.runCallback(own, input);
  // PHP names it with a string, or with an object and a string.
  const spelt = (callback.kind === 'list' ? callback.children.at(-1) : callback)?.value;
  const names = spelt
    ? [{ path: callback.kind === 'list' ? `this.${spelt}` : spelt, guess: false }]
    : namesOf(callback);
  const hits = context.models.match('sanitizers', names, callback.program).filter(({ pattern }) => !pattern.if);
  return derived([input], 1, cleanedBy(hits), soundsLikeSanitiser(spelt ?? callback.name));
}

function cleanedBy(hits: Found<'sanitizers'>[]): Mask {
  return hits.reduce((mask, { tag, guess }) => mask | (guess ? 0 : tag.meaning), 0);
}

function operandsFor(context: Context, call: Node, { pattern }: Found<'propagators'>): Operands {
  const nodes = pattern.operands.flatMap((selector): (Node | undefined)[] => {
    if (selector === '*') return argumentsOf(call).filter(({ kind }) => kind !== 'function');
    const found = operandsAt(call, selector);
    return found.length > 0 || selector.endsWith('+') ? found : [undefined];
  });
  const named = call.name === 'array_map' ? /^(name|member|string|list)$/ : /^(name|member)$/;
  const callback = argumentsOf(call).find(
    (argument) => argument.kind === 'function' || (named.test(argument.kind) && !nodes.includes(argument)),
  );
  return {
    nodes,
    values: nodes.map((node) => context.valueOf(node)),
    callback: (input) =>
      callback &&
      (callback.kind === 'function' ? context.runCallback(callback, input) : appliedByName(context, callback, input)),
    accepted(items) {
      const checked = acceptedBy(context, callback, true);
      return mapTaints(items, (taint) => ({ ...taint, ...bothChecked(taint, checked) }));
    },
    update(value) {
      let [holder] = nodes;
      // In `text.append(a).append(b)`, both go into `text`.
      while (holder?.kind === 'call' && /^append/i.test(holder.name ?? '')) holder = receiverOf(holder);
      const isParsed = holder && isAddress(holder) && call.program.language === 'go';
      context.variables.write(
        context.variables.placeOf(holder),
        isParsed ? asTyped(value) : value,
        context.state,
        call,
      );
      return value;
    },
  };
}

/** No property of the result is read, so it is probably text and no record. */
function isUsedWhole(call: Node): boolean {
  const holder = holderOf(call);
  const uses = holder ? bindingOf(holder)?.references : [withWrappers(call)];
  const isProperty = ({ role, parent }: Node): boolean =>
    role === 'object' && parent?.role !== 'callee' && parent?.name !== 'length';
  return call.parent?.kind !== 'await' && receiverOf(call)?.kind !== 'call' && !!uses && !uses.some(isProperty);
}

/** The result of a function that nothing describes. */
function guessedResult(context: Context, call: Node, receiver: Value, given: Value[]): Value {
  const { name } = call;
  const [got, set] = [propertyOf(name, 'get'), propertyOf(name, 'set')];
  if (got && given.length === 0) return passing(field(receiver, got), call);
  if (set && given.length === 1) {
    const place = context.variables.placeOf(receiverOf(call));
    context.variables.write(
      place && { ...place, fields: [...place.fields, set] },
      given[0] ?? CLEAN,
      context.state,
      call,
    );
    return CLEAN;
  }
  const input = derived([receiver, ...given], 2);
  for (const callback of callbacksOf(call)) context.hand(callback, { taints: input.taints.filter(isSource) });
  if (soundsHarmless(name)) return derived([input], 2, BUILT_IN);
  const doubted = soundsLikeSanitiser(name);
  if (isConstruction(call)) return mapTaints(anyOf(given), (taint) => ({ ...taint, doubt: taint.doubt || 1 }));
  // A method of an object with known properties may read any one of them, or none.
  const own = mapTaints(derived([receiver], receiver.fields ? 2 : 1, 0, doubted), (taint) => ({
    ...taint,
    blurred: true,
  }));
  // A record's accessor has its component's name, and the path shows it so that its type is looked up.
  if (given.length === 0 && call.program.language === 'java') return passing(own, call);
  return either(own, derived(given, soundsLikePropagator(name, isUsedWhole(call)) ? 1 : 2, 0, doubted));
}

function fromSource(context: Context, call: Node, hit: Found<'sources'>): Value {
  const source = calledSource(hit, call);
  for (const callback of callbacksOf(call)) context.hand(callback, source);
  if (hit.pattern.operands.length === 0 || context.models.isAddition(hit.tag.framework)) return source;
  for (const target of operandsOf(call, hit.pattern))
    context.variables.write(context.variables.placeOf(target), asTyped(source), context.state, call);
  return CLEAN;
}

/** A variable whose object is made here, or in Go a pointer to one. */
function isFillable(holder: Node): boolean {
  if (holder.kind !== 'name')
    return holder.program.language === 'go' && isAddress(holder) && isLocal(bindingOf(holder.children[0]));
  const made = bindingOf(holder)?.definitions[0]?.value;
  return !!made && (made.kind === 'call' ? isConstruction(made) : /^(list|map)$/.test(made.kind) || made.op === '&');
}

/** The project's code may put one argument into another, or into its receiver, where that is an object made here. */
function noteFilling(context: Context, call: Node): void {
  const given = argumentsOf(call);
  for (const holder of [receiverOf(call) ?? [], given].flat()) {
    const hasData = (other: Node): boolean => other !== holder && allTaints(context.valueOf(other)).length > 0;
    if (!isFillable(holder) || !given.some(hasData) || propertyOf(call.name, 'set')) continue;
    const put = mapTaints(fromOrigin('result', call, `filled@${holder.start}`), (taint) => ({
      ...taint,
      filled: holder,
    }));
    context.variables.write(context.variables.placeOf(holder), either(context.valueOf(holder), put), context.state);
  }
}

export function callValue(context: Context, call: Node): Value {
  const { models } = context;
  const callee = child(call, 'callee');
  const receiver = context.valueOf(receiverOf(call) ?? (callee?.kind === 'call' ? callee : undefined));
  const given = argumentsOf(call).map((argument) => context.valueOf(argument));
  if (isTaggedTemplate(call)) return (/raw|dent/i.test(call.name ?? '') && given[0]) || CLEAN;

  const source = sourceAt(context, call, receiver);
  const sanitisers = matchesAt('sanitizers', call, models);
  const propagator = matchesAt('propagators', call, models).find(
    (hit) => !hit.anyObject || !isOtherMethod(context, call, hit),
  );
  const sanitiser = sanitisers.find(({ anyObject }) => !anyObject || !propagator || propagator.anyObject);
  const known = source ?? sanitiser ?? propagator;
  const isTeams = !!known && models.isAddition(known.tag.framework);
  const isOpen = !isTeams && (source ? !!calleeOf(call) : mayBeOwnCode(context, call, known));

  const inputs = source ? [fromSource(context, call, source)] : [receiver, ...given];
  let value: Value;
  if (sanitiser) {
    const doubted = sanitisers.reduce((mask, { tag }) => mask | tag.meaning, 0);
    value = derived(inputs, 0, cleanedBy(sanitisers), doubted);
  } else if (source) value = anyOf(inputs);
  else if (propagator && !calleeOf(call))
    value = EFFECT_OF[propagator.tag.meaning](operandsFor(context, call, propagator));
  else value = guessedResult(context, call, receiver, given);

  if (isOpen) context.defer(call, value);
  if (isOpen && (!known || calleeOf(call))) noteFilling(context, call);
  for (const guard of guardsAfter(context, call)) applyGuard(context, guard);
  if (!isOpen) return value;
  // Two calls of one getter give the same data, so a test of one covers the other.
  const key = argumentsOf(call).every(isLiteral) ? `result@${keyOf(call)}` : undefined;
  return { ...fromOrigin('result', call, key), text: value.text };
}
