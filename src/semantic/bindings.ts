import { memo } from '../core/memo.ts';
import type { Node, Program } from '../languages/program.ts';
import { Resolution } from './resolve.ts';
import type { Binding, Definition } from './scopes.ts';

export { type Binding, type Definition, unitOf } from './scopes.ts';

const NONE: readonly Definition[] = [];

const resolutionOf = memo((program: Program) => new Resolution(program));

/** What a name, `this.x` or `Class.x` means, or what a parameter, function, class or import declares. */
export function bindingOf(node: Node | undefined): Binding | undefined {
  return node && resolutionOf(node.program).bindings.get(node);
}

/** What an assignment, parameter, loop, case, import, function or class defines. */
export function definitionsBy(node: Node): readonly Definition[] {
  return resolutionOf(node.program).definitions.get(node) ?? NONE;
}

/** The definition that this name or `this.x` is the target of. */
export function definitionAt(target: Node): Definition | undefined {
  for (let outer: Node | undefined = target; outer && outer.kind !== 'block'; outer = outer.parent) {
    const found = definitionsBy(outer).find((definition) => definition.target === target);
    if (found || outer.kind === 'call' || outer.kind === 'function') return found;
  }
  return undefined;
}

/** It is given a value here, and is not read. */
export function isWrite(name: Node): boolean {
  const kind = definitionAt(name)?.kind;
  return !!kind && kind !== 'update' && kind !== 'address';
}

/** What a name would mean at a node. */
export function lookUp(name: string, from: Node): Binding | undefined {
  return resolutionOf(from.program).scopes.lookUp(name, from);
}

/** A file's top-level names, a class's own fields and methods, or a function's parameters and variables. */
export function bindingsIn(scope: Node): Binding[] {
  return resolutionOf(scope.program).scopes.all(scope);
}

/** A field or a method of a class or of its base classes in this file. With `called`, a method comes first. */
export function memberOf(owner: Node, name: string, called = false): Binding | undefined {
  return resolutionOf(owner.program).scopes.member(owner, name, called);
}

/** The class in this file that a type's name means at a node. */
export function classNamed(name: string, from: Node): Node | undefined {
  return resolutionOf(from.program).scopes.classNamed(name, from);
}

/** The class that `this` is an instance of at a node. */
export function classOf(node: Node): Node | undefined {
  return resolutionOf(node.program).classOf(node);
}

/** `this`, `self`, an alias of it, or a Go method's receiver. */
export function isThis(node: Node | undefined): boolean {
  return !!node && !!resolutionOf(node.program).thisOf(node);
}

/** A variable or a parameter of a function. */
export function isLocal(binding: Binding | undefined): boolean {
  return binding?.unit.kind === 'function' && (binding.kind === 'variable' || binding.kind === 'parameter');
}

/** The parameter that a name means, whole or in part. */
export function parameterOf(name: Node): Node | undefined {
  const binding = bindingOf(name);
  return binding?.kind === 'parameter' ? binding.definitions[0]?.node : undefined;
}

const MOST_DEFINITIONS = 8;

/** The plain assignments that give a binding every value that it can have but null. Empty if there are other ways. */
export function assignmentsOf({ definitions }: Binding): Definition[] {
  if (definitions.length > MOST_DEFINITIONS) return [];
  const given = definitions.filter(({ kind, value }) => kind !== 'declaration' && value?.kind !== 'null');
  return given.every(({ kind }) => kind === 'assignment' || kind === 'element' || kind === 'pattern') ? given : [];
}
