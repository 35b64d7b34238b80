import type { Node } from '../languages/program.ts';
import { type Definition, bindingOf } from './bindings.ts';
import { isLive } from './constants.ts';
import { unwrap } from './expressions.ts';
import { reachingDefinitions } from './reaching.ts';

const MOST_ALIASES = 8;

/**
 * The definitions that may have given a variable or field its value at a place. Those in dead branches are left out. In
 * a closure, and for a field that the function has not set on every path, that is all of them.
 */
export function definitionsAt(use: Node, place = use): readonly Definition[] {
  const binding = bindingOf(use);
  if (!binding || binding.definitions.length === 1) return binding?.definitions ?? [];
  return reachingDefinitions(binding, place, isLive).definitions;
}

/** The one definition that gives a variable its value at a place, if there is only one. */
export function soleDefinitionAt(use: Node, place = use): Definition | undefined {
  const [only, other] = definitionsAt(use, place);
  return other ? undefined : only;
}

/** The expression that a value comes from, through variables with one plain assignment. Or else the node itself. */
export function originOf(node: Node): Node {
  let origin = unwrap(node);
  for (let count = 0; count < MOST_ALIASES; count++) {
    const definition = soleDefinitionAt(origin);
    if (definition?.kind !== 'assignment' || !definition.value || definition.path.length > 0) break;
    origin = unwrap(definition.value);
  }
  return origin;
}
