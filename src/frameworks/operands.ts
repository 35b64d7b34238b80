import type { Node } from '../languages/program.ts';
import { bindingOf } from '../semantic/bindings.ts';
import { constantOf } from '../semantic/constants.ts';
import { originOf } from '../semantic/definitions.ts';
import { argumentsOf } from '../semantic/expressions.ts';
import { qualifiedName } from '../semantic/names.ts';
import { baseTypes } from '../semantic/types.ts';
import { child, children, find, receiverOf, textOf } from '../syntax/nodes.ts';
import type { Pattern } from './patterns.ts';

const entriesOf = (node: Node): Node[] => (node.kind === 'map' ? node.children : node.kind === 'pair' ? [node] : []);

/** The named arguments of a call, and the entries of the objects that it is given. */
export function optionsOf(call: Node): Node[] {
  return argumentsOf(call).flatMap((argument) => {
    const value = originOf((argument.kind === 'unary' && child(argument, 'value')) || argument);
    if (value.kind === 'call' && /^(assign|extend|merge|dict)$/.test(value.name ?? ''))
      return argumentsOf(value).flatMap(entriesOf);
    return entriesOf(argument.kind === 'pair' ? argument : value);
  });
}

function optionOf(call: Node, name: string): Node | undefined {
  return child(
    optionsOf(call).find((option) => option.kind === 'pair' && option.name === name),
    'value',
  );
}

/** The expressions that one selector of a pattern picks from a call. */
export function operandsAt(call: Node, selector: string): Node[] {
  if (selector.includes('|')) {
    const choices = selector.split('|').map((choice) => operandsAt(call, choice));
    return choices.find((nodes) => nodes.length > 0) ?? [];
  }
  if (selector === 'this') return [receiverOf(call) ?? []].flat();
  if (selector === 'callee') return children(call, 'callee');
  if (selector === 'result') return [call];
  const given = argumentsOf(call).filter(({ kind }) => kind !== 'function');
  if (selector === '*') return given.flatMap((node) => (node.kind === 'pair' ? children(node, 'value') : node));
  const positional = given.filter(({ kind }) => kind !== 'pair');
  if (selector === 'last') return positional.slice(-1);
  if (!/^\d/.test(selector)) return [optionOf(call, selector) ?? []].flat();
  const first = parseInt(selector);
  return positional.slice(first, selector.endsWith('+') ? undefined : first + 1);
}

/** Everything that a pattern selects: a call's arguments, or the value given to a key or a property. */
export function operandsOf(node: Node, { operands }: Pattern): Node[] {
  if (node.kind !== 'call') return children(node, 'value');
  return (operands.length > 0 ? operands : ['*']).flatMap((selector) => operandsAt(node, selector));
}

/** Whether a call or an assignment meets a pattern's `if` and `unless`. */
export function meetsConditions(node: Node, pattern: Pattern): boolean {
  const { unless } = pattern;
  if (unless && (/^\d$/.test(unless) ? argumentsOf(node)[Number(unless)] : mentions(node, unless.toLowerCase())))
    return false;
  if (!pattern.if) return true;
  const option = optionOf(node, pattern.if);
  if (option) return constantOf(option) !== false && constantOf(option) !== null;
  const word = pattern.if.toLowerCase();
  return [...argumentsOf(node), ...children(child(node, 'target'), 'key')].some(
    (argument) => wordFor((argument.kind === 'list' && argument.children[0]) || argument) === word,
  );
}

/** A constant, or the name of what an argument is or is an instance of. */
function wordFor(argument: Node): string {
  const name = constantOf(argument) ?? qualifiedName(child(argument, 'value') ?? argument)?.replace(/\(\)$/, '');
  return String(name).toLowerCase();
}

/** In its name or its arguments, or in what one of its names stands for: an import, a base class or a variable's value. */
function mentions(node: Node, text: string): boolean {
  const holds = (written: string | undefined): boolean => !!written?.toLowerCase().includes(text);
  const means = (name: Node): boolean =>
    name.kind === 'name' &&
    (holds(qualifiedName(name)) ||
      !!bindingOf(name)?.definitions.some(({ kind, node: definition, value }) =>
        kind === 'class'
          ? baseTypes(definition).some(({ qualified }) => holds(qualified))
          : value?.kind === 'map' && holds(textOf(node.program, value)),
      ));
  const start = child(node, 'callee')?.end ?? node.start;
  const own = `${node.name}${node.program.text.slice(start, node.end)}`;
  return holds(own) || argumentsOf(node).some((argument) => find(argument, means));
}

export function annotationArguments(annotation: Node): Node[] {
  const [first, ...rest] = annotation.children;
  return first?.kind === 'call' ? argumentsOf(first) : rest;
}
