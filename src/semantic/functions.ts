import { groupBy } from '../core/groups.ts';
import { memo } from '../core/memo.ts';
import type { Node, Program } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { child, children, dottedName, enclosing, functionName, walk } from '../syntax/nodes.ts';
import { type Binding, assignmentsOf, bindingOf, classOf, isThis, memberOf } from './bindings.ts';
import { bounded } from './bounded.ts';
import { argumentsOf, isCoalescing, isLogical, unwrap } from './expressions.ts';
import { keyOf } from './keys.ts';
import { baseTypes, declaredType, symbolOf, typeOf } from './types.ts';

const NONE: Node[] = [];

export const functionsByName = memo((program: Program) => groupBy(program.all('function'), functionName));

export const callsByName = memo((program: Program) => groupBy(program.all('call'), (call) => call.name));

/** Those that a class declares itself. */
export function declaredConstructors(definition: Node): Node[] {
  return child(definition, 'body')?.children.filter(({ modifiers }) => modifiers.includes('constructor')) ?? NONE;
}

function functionsIn(binding: Binding | undefined): Node[] {
  if (!binding) return NONE;
  const declared = binding.definitions.filter(({ kind }) => kind === 'function').map(({ node }) => node);
  if (declared.length > 0) return declared.filter((node) => child(node, 'body'));
  return assignmentsOf(binding).flatMap(({ value, path, kind }) =>
    kind === 'assignment' && path.length === 0 ? functionsOf(value) : NONE,
  );
}

/** The object literal that a variable holds, or that `this` stands for in one of its methods. */
function objectLiteralOf(object: Node): Node | undefined {
  if (isThis(object)) return classOf(object) ? undefined : enclosing(object, 'map');
  const binding = bindingOf(object);
  const [only, other] = binding ? assignmentsOf(binding) : [];
  const value = only?.value && !other && only.path.length === 0 ? unwrap(only.value) : undefined;
  return value?.kind === 'map' ? value : undefined;
}

/** Methods that no class in this file declares: of an object literal, a prototype, `exports` or a Go receiver. */
function looseMethods(member: Node): Node[] {
  const object = child(member, 'object');
  if (!object) return NONE;
  if (/^(super|base|parent)$/.test(object.name ?? '')) {
    const owner = classOf(member);
    const base = owner && baseTypes(owner).find(({ definition }) => definition)?.definition;
    return base ? functionsIn(memberOf(base, member.name ?? '', true)) : NONE;
  }
  const literal = objectLiteralOf(object);
  const entry = literal?.children.find(({ name }) => name === member.name);
  if (entry) return functionsOf(child(entry, 'value') ?? entry);
  return (functionsByName(member.program).get(member.name) ?? NONE).filter((method) => {
    const receiver = declaredType(child(method, 'object'));
    if (receiver) return receiver.qualified === typeOf(object)?.qualified;
    const holder = method.role === 'value' ? child(child(method.parent, 'target'), 'object') : undefined;
    if (!holder) return false;
    const isExports = (node: Node): boolean => /^(module\.)?exports$/.test(dottedName(node) ?? '');
    return (
      keyOf(holder) === keyOf(object) ||
      (isThis(object) && holder.name === 'prototype') ||
      (isExports(holder) && isExports(object))
    );
  });
}

/** The functions in this file that a callee or a callback stands for. */
export const functionsOf = bounded<Node, Node[]>(NONE, (expression): Node[] => {
  const node = unwrap(expression);
  if (node.kind === 'function') return [node];
  if (node.kind === 'assign' || (node.kind === 'unary' && node.op === '&')) return functionsOf(child(node, 'value'));
  if (node.kind === 'call') return node.name === 'bind' ? functionsOf(child(child(node, 'callee'), 'object')) : NONE;
  const symbol = symbolOf(node);
  const [first] = symbol?.definitions ?? [];
  if (symbol?.kind === 'class' && first) return declaredConstructors(first.node);
  if (symbol) return functionsIn(symbol);
  return node.kind === 'member' ? looseMethods(node) : NONE;
});

/** The parameters that arguments fill. */
export function parametersOf(definition: Node): Node[] {
  const all = children(definition, 'parameter');
  return all[0]?.name === 'cls' && traitsOf(definition).family === 'python' ? all.slice(1) : all;
}

/** The function in this file that a call runs. Among overloads, the one with that many parameters. */
export function calleeOf(call: Node): Node | undefined {
  const callee = child(call, 'callee');
  const all = functionsOf(call.op === 'new' && call.name === 'new' ? child(callee, 'object') : callee);
  const count = argumentsOf(call).length;
  const fitting = all.length > 1 ? all.filter((definition) => parametersOf(definition).length === count) : all;
  return fitting.length === 1 ? fitting[0] : undefined;
}

const callsByCallee = memo((program: Program) => groupBy(program.all('call'), calleeOf));

/** The calls of a function in its own file. */
export function callsOf(definition: Node): readonly Node[] {
  return callsByCallee(definition.program).get(definition) ?? NONE;
}

/** The expression that a call gives to a parameter, by keyword or by position. */
export function argumentFor(call: Node, parameter: Node): Node | undefined {
  const all = argumentsOf(call);
  const keyword = all.find(({ kind, name }) => kind === 'pair' && name && name === parameter.name?.replace('$', ''));
  if (keyword) return child(keyword, 'value');
  const position = parameter.parent ? parametersOf(parameter.parent).indexOf(parameter) : -1;
  const before = all.slice(0, position + 1);
  return before.some(({ kind, op }) => kind === 'pair' || op === '...') ? undefined : all[position];
}

function lastStatement(holder: Node): Node | undefined {
  const last = holder.children.at(-1);
  // In Rust, a semicolon discards the value.
  const discarded = last && traitsOf(holder).family === 'rust' && holder.program.text[last.end] === ';';
  return last && !last.role && !discarded ? last : undefined;
}

/** The expressions that can be the value of an `if`, switch, `try`, block, `&&`, `||` or `??`. Any other node is its own. */
export function branchValues(node: Node | undefined): Node[] {
  if (!node || /^(return|throw|continue|goto|loop)$/.test(node.kind)) return NONE;
  if (isLogical(node) || isCoalescing(node)) return node.children.flatMap(branchValues);
  switch (node.kind) {
    case 'if':
      // Of PHP's `a ?: b`, the condition is the first value.
      return [
        child(node, 'then') ?? (node.syntax === 'conditional_expression' ? child(node, 'condition') : undefined),
        child(node, 'else'),
      ].flatMap(branchValues);
    case 'switch':
    case 'try':
      return node.children
        .filter(({ kind, role }) => kind === 'case' || kind === 'catch' || role === 'body')
        .flatMap(branchValues);
    case 'block':
    case 'case':
    case 'catch':
    case 'with':
      return branchValues(child(node, 'body') ?? child(node, 'value') ?? lastStatement(node));
    case 'break':
      return branchValues(child(node, 'value'));
    default:
      return [node];
  }
}

/** The expressions that a function returns. */
export const resultsOf = memo((definition: Node): Node[] => {
  const results: Node[] = [];
  const body = child(definition, 'body');
  if (!body) return results;
  walk(body, (node) => {
    if (node.kind === 'return') results.push(...children(node, 'value'));
    return node.kind !== 'function' || node === body;
  });
  const { implicitReturn, valuedBlocks } = traitsOf(definition);
  const endsInValue = body.kind !== 'block' || implicitReturn || (valuedBlocks && !definition.name);
  return endsInValue ? [...results, ...branchValues(body)] : results;
});

export function isAsync(definition: Node): boolean {
  return definition.modifiers.includes('async');
}
