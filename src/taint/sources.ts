import { maskOf } from '../frameworks/kinds.ts';
import { type Found, matchesAt, parameterSource, placeInOwnPath, sourceAlong, subjectOf } from '../frameworks/match.ts';
import { namesOf } from '../frameworks/names.ts';
import type { Node } from '../languages/program.ts';
import { constantOf } from '../semantic/constants.ts';
import { argumentsOf } from '../semantic/expressions.ts';
import { keyOf } from '../semantic/keys.ts';
import { child } from '../syntax/nodes.ts';
import type { Context } from './context.ts';
import { CLEAN, type Value, either, field, fromOrigin, mapTaints } from './value.ts';

/** Keyed by its name, so that a test of one mention covers the others. */
export function sourceValue({ tag, guess, path }: Found<'sources'>, origin: Node, key = path): Value {
  const value = fromOrigin(tag.meaning, origin, `${tag.meaning}@${key}`);
  return guess ? mapTaints(value, (taint) => ({ ...taint, doubt: 1 })) : value;
}

export function asTyped(value: Value): Value {
  return mapTaints(value, (taint) => ({ ...taint, typed: true }));
}

/** The pattern that makes this call or read a source, unless `owner` carries such data already. */
export function sourceAt({ models }: Context, node: Node, owner: Value): Found<'sources'> | undefined {
  const hit = matchesAt('sources', node, models)[0];
  return hit && !owner.taints.some(({ kind }) => kind === hit.tag.meaning) ? hit : undefined;
}

/** A read of a source. Properties that the code has set itself stay as they were set. */
export function readSource(hit: Found<'sources'>, node: Node, held: Value): Value {
  const source = sourceValue(hit, node, hit.path.replace(/\(\)/g, ''));
  // Where only a name suggests it, the callers may prove it.
  return { ...either(source, hit.guess ? { taints: held.taints } : CLEAN), fields: held.fields };
}

export function calledSource(hit: Found<'sources'>, call: Node): Value {
  const given = argumentsOf(call);
  const name = given.map(constantOf).find((value) => typeof value === 'string');
  const key = name === undefined ? keyOf(call) : keyOf(subjectOf(call));
  const value = sourceValue(hit, call, key);
  return name === undefined ? value : field(value, name);
}

/** What destructuring picks from a value, where a source may lie on the way. */
export function picked({ models }: Context, from: Node | undefined, value: Value, path: string[], target: Node): Value {
  const held = path.reduce(field, value);
  const isNew = (kind: string): boolean => !value.taints.some((taint) => taint.kind === kind);
  const found =
    path.length > 0 && !value.fields?.has(path[0] ?? '') && sourceAlong(namesOf(from), path, target, models);
  if (!found || !isNew(found.hit.tag.meaning)) return held;
  const origin = found.rest.length === 0 ? target : (from ?? target);
  const source = sourceValue(found.hit, origin, found.hit.path.replace(/\(\)/g, ''));
  const named = mapTaints(source, (taint) => ({ ...taint, property: origin === target ? undefined : found.property }));
  return either(found.rest.reduce(field, named), found.hit.guess ? held : CLEAN);
}

/** Request data, or a stand-in for whatever the callers pass. */
export function parameterValue(parameter: Node): Value {
  const kind = parameterSource(parameter);
  const doubted = kind && placeInOwnPath(parameter) === 'segment' ? maskOf('path') : 0;
  const value = mapTaints(fromOrigin(kind ?? 'argument', parameter), (taint) => ({ ...taint, doubted }));
  return kind && child(parameter, 'type') ? asTyped(value) : value;
}
