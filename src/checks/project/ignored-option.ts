import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { fill } from '../../project/arguments.ts';
import { resolveCall } from '../../project/calls.ts';
import { type Module, type Site, definitionOf } from '../../project/index.ts';
import { bindingOf } from '../../semantic/bindings.ts';
import { argumentsOf, isLiteral, methodCalledOn, unwrap } from '../../semantic/expressions.ts';
import { parametersOf } from '../../semantic/functions.ts';
import { child, find } from '../../syntax/nodes.ts';
import { matchAt } from '../match.ts';
import type { Match } from '../tool.ts';
import { hasWrittenLine, isSettled, isWritten, moduleTool, placeAt, stepAt, writtenCalls } from './change.ts';
import { hintFor, meantBy } from './spelling.ts';
import { dropsSurplus, hasOldMisfit, hasPlainSignature, plainCallee } from './wrong-arguments.ts';

/** The framework takes these itself. */
const RESERVED_PROPS = /^(key|ref|children)$|[-:]/;

/** The keys that a pattern picks. Undefined if it keeps the rest too. */
function keysOfPattern(pattern: Node | undefined): string[] | undefined {
  if (pattern?.kind !== 'map') return undefined;
  const keys = pattern.children.map((entry) => {
    const pair = entry.kind === 'assign' ? child(entry, 'target') : entry;
    return pair?.kind === 'pair' ? pair.name : undefined;
  });
  return keys.every((key) => key !== undefined) ? keys : undefined;
}

function literalKey(key: Node | undefined): string[] | undefined {
  return key?.kind === 'string' && isLiteral(key) ? [key.value ?? ''] : undefined;
}

/** The keys that one use of an options object reads. Undefined if it hands the whole object on. */
function keysOfUse(use: Node): string[] | undefined {
  const { parent, role } = use;
  if (role === 'object' && parent?.kind === 'index') return literalKey(child(parent, 'key'));
  if (role === 'object' && parent?.name) {
    const call = methodCalledOn(use);
    if (traitsOf(use).family === 'javascript') return call ? undefined : [parent.name];
    return /^(get|pop|fetch|delete)$/.test(parent.name) ? literalKey(argumentsOf(call)[0]) : undefined;
  }
  if (role === 'value' && parent?.kind === 'assign') return keysOfPattern(child(parent, 'target'));
  if (role === 'right' && parent?.op === 'in') return literalKey(child(parent, 'left'));
  const isTested = role === 'condition' || parent?.op === '!' || (role === 'left' && parent?.op === '&&');
  return isTested ? [] : undefined;
}

/** Ruby's bare `super` hands on every parameter of its method. */
function passesAllOn({ parent, program }: Node): boolean {
  return program.language === 'ruby' && !!find(parent, ({ name }) => name === 'super');
}

/** Every key that a function reads from a parameter, if they can all be told and there is one. */
function keysRead(parameter: Node): string[] | undefined {
  const pattern = child(parameter, 'target');
  const binding = pattern ? undefined : bindingOf(parameter);
  const isKept =
    parameter.modifiers.includes('property') || (binding && binding.definitions.length > 1) || passesAllOn(parameter);
  const uses = pattern ? [keysOfPattern(pattern)] : (binding?.references.map(keysOfUse) ?? []);
  const keys = uses.flatMap((each) => each ?? []);
  return isKept || uses.includes(undefined) || keys.length === 0 ? undefined : keys;
}

/** A fixed value or a handler is passed for an effect. Other data is often passed along with no need. */
function isSetting(option: Node): boolean {
  const value = option.kind === 'pair' ? child(option, 'value') : option;
  return !value || isLiteral(value) || /^on[A-Z]/.test(option.name ?? '');
}

function ignored(module: Module, options: Node[], fn: Site, parameter: Node, name: string): Match[] {
  const read = keysRead(parameter);
  const unread = read ? options.filter((option) => option.name && !read.includes(option.name)) : [];
  return unread
    .filter((node) => hasWrittenLine(module, node.line))
    .flatMap((option) => {
      const passed = new Set(options.map((each) => each.name));
      const meant = meantBy(option.name ?? '', read?.filter((key) => !passed.has(key)) ?? []);
      // What the parameter's type declares may be there for other implementations.
      if (!meant && (child(parameter, 'type') || !isSetting(option))) return [];
      const advice = hintFor(meant, `Remove it, or make \`${name}\` read it.`);
      const captures = { option: option.name ?? '', function: name, place: placeAt(fn, module), advice };
      return { line: option.line, captures, certainty: 'likely', flow: [stepAt(fn, module, 'never reads it')] };
    });
}

function entriesOf(literal: Node): Node[] {
  return literal.children.filter((entry) => entry.kind === 'pair' && (child(entry, 'key')?.kind ?? 'name') !== 'other');
}

function inCall(module: Module, node: Node): Match[] {
  const isNew = (argument: Node): boolean =>
    /^(map|pair)$/.test(unwrap(argument).kind) && isWritten({ module, node: argument });
  const fn = argumentsOf(node).some(isNew) ? plainCallee({ module, node }) : undefined;
  const { receiver } = fn ? resolveCall({ module, node }) : {};
  // An override may read more.
  if (!fn || (receiver && !receiver.exact && child(child(node, 'callee'), 'object')?.name !== 'this')) return [];
  return [...fill(node, fn.node).given].flatMap(([parameter, values]) => {
    const [first] = values.map(unwrap);
    const keywords = values.flatMap(({ parent, role }) => (role === 'value' && parent?.kind === 'pair' ? parent : []));
    const isGathered =
      parameter.modifiers.includes('keywords') ||
      (traitsOf(node).family === 'ruby' && !parameter.modifiers.includes('keyword'));
    const options =
      isGathered && keywords.length > 0
        ? keywords
        : first?.kind === 'map' && !parameter.modifiers.includes('rest') && !isGathered
          ? entriesOf(first)
          : [];
    return ignored(module, options, fn, parameter, node.name ?? '');
  });
}

/** A function with no parameters at all is usually one that has stopped needing them. */
function surplusIn(module: Module, node: Node): Match[] {
  const fn = dropsSurplus(node) && argumentsOf(node).length > 1 ? plainCallee({ module, node }) : undefined;
  const { extra: [surplus] = [], spread, given } = fn ? fill(node, fn.node) : {};
  if (
    !fn ||
    !surplus ||
    spread ||
    !given?.size ||
    surplus.kind === 'pair' ||
    !(isSetting(surplus) || surplus.kind === 'map')
  )
    return [];
  if (hasOldMisfit(fn, (other) => fill(other, fn.node).extra.length > 0)) return [];
  const name = node.name ?? '';
  const advice = `Remove it, or give \`${name}\` a parameter for it.`;
  const parts = { option: surplus, function: name, place: placeAt(fn, module), advice };
  return [matchAt(surplus, parts, { flow: [stepAt(fn, module, 'has no parameter for it')] })];
}

const componentProps = memo((program: Program) =>
  groupBy(
    program.all('element').flatMap((element) => (/^[A-Z]/.test(element.name ?? '') ? argumentsOf(element) : [])),
    ({ name }) => name,
  ),
);

/** Components of another kind get it too, so their parent may be what reads it, as a table does of its columns. */
function isCommonProp({ name, parent, program }: Node): boolean {
  return !!componentProps(program)
    .get(name)
    ?.some((other) => other.parent?.name !== parent?.name);
}

function inElement(module: Module, node: Node): Match[] {
  const props = argumentsOf(node).filter(({ kind, name = '' }) => kind === 'pair' && !RESERVED_PROPS.test(name));
  const tag = child(node, 'callee');
  const isNew = props.some((prop) => hasWrittenLine(module, prop.line));
  const fn = tag && isNew && /^[A-Z]/.test(node.name ?? '') ? definitionOf(module, tag) : undefined;
  const [parameter] = fn?.kind === 'function' && hasPlainSignature(fn) ? parametersOf(fn.node) : [];
  const read = parameter && keysRead(parameter);
  if (!fn || !read || props.some((prop) => !read.includes(prop.name ?? '') && isCommonProp(prop))) return [];
  return ignored(module, props, fn, parameter, node.name ?? '');
}

export const ignoredOption = moduleTool(
  'ignored-option',
  'An option, a prop or a further argument is passed to a function that never reads it.',
  (module) => [
    ...module.program.all('call').flatMap((node) => inCall(module, node)),
    // In settled code, a further argument is a harmless remnant.
    ...(isSettled(module) ? [] : writtenCalls(module)).flatMap((node) => surplusIn(module, node)),
    ...module.program.all('element').flatMap((node) => inElement(module, node)),
  ],
);
