import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { fill } from '../../project/arguments.ts';
import type { Module, Site } from '../../project/index.ts';
import { bindingOf } from '../../semantic/bindings.ts';
import { argumentsOf, unwrap } from '../../semantic/expressions.ts';
import { callsByName, parametersOf } from '../../semantic/functions.ts';
import { declaredType } from '../../semantic/types.ts';
import { child, contains, enclosing, functionName } from '../../syntax/nodes.ts';
import { codeOf, quote, replacing, wordsOf } from '../match.ts';
import type { Match } from '../tool.ts';
import { moduleTool, placeAt, stepAt, writtenCalls } from './change.ts';
import { plainCallee } from './wrong-arguments.ts';

/** Code with such a name turns things round on purpose. */
const REVERSES = /\brev\b|revers|invers|invert|swap|flip|rotat|transpos|mirror|opposite|undo|revert|back|compar|desc/;
/** Pairs that are as often passed one way as the other. */
const SYMMETRIC = /^(.|.?\d|\w*[12]|left|right|[lr]hs|first|second|other|this|that|self)$/;

/** `userId`, `user_id`, `$userId`, `this._userId` and `getUserId()` are one name. */
function plainName(node: Node | undefined): string | undefined {
  const inner = node && (node.kind === 'unary' && node.op === '&' ? node.children[0] : unwrap(node));
  const isGetter = inner?.kind === 'call' && argumentsOf(inner).length === 0;
  if (!inner || !(isGetter || /^(name|member|parameter)$/.test(inner.kind))) return undefined;
  const word = inner.name
    ?.replace(/^get(?=[A-Z_])/, '')
    .replace(/[$@_]/g, '')
    .toLowerCase();
  return word && !SYMMETRIC.test(word) ? word : undefined;
}

/** In a typed language, the compiler has let the call pass only if the two could be mixed up. */
function areAlike(one: Node, other: Node): boolean {
  return traitsOf(one).dynamic || declaredType(one)?.name === declaredType(other)?.name;
}

/** The function sorts its arguments out for itself, as in `if (typeof options === 'function') callback = options`. */
function isRearranged(parameter: Node): boolean {
  const binding = bindingOf(parameter);
  return !binding || binding.definitions.length > 1 || binding.references.some(({ parent }) => parent?.op === 'typeof');
}

function matchIn(call: Site, fn: Site): Match | undefined {
  const { module, node } = call;
  const { given, spread, extra } = fill(node, fn.node);
  if (spread || extra.length > 0) return undefined;
  const parameters = parametersOf(fn.node).filter(({ modifiers }) => !modifiers.includes('rest'));
  const positional = (parameter: Node): Node | undefined =>
    given.get(parameter)?.find(({ role }) => role === 'argument');
  for (const parameter of parameters) {
    const argument = positional(parameter);
    const word = plainName(argument);
    const meant =
      word && word !== plainName(parameter) ? parameters.find((other) => plainName(other) === word) : undefined;
    if (!argument || !meant || !plainName(parameter) || !areAlike(parameter, meant)) continue;
    const other = positional(meant);
    const isCrossed = other && plainName(other) === plainName(parameter);
    const isSkipped =
      !given.has(meant) &&
      argument.kind === 'name' &&
      !!child(parameter, 'value') &&
      !isRearranged(parameter) &&
      !isRearranged(meant);
    if (!isCrossed && !isSkipped) continue;
    const { program } = module;
    const exchanged = isCrossed && codeOf(other) + program.text.slice(argument.end, other.start) + codeOf(argument);
    return {
      line: argument.line,
      captures: {
        argument: quote(argument),
        parameter: parameter.name ?? '',
        meant: meant.name ?? '',
        function: node.name ?? '',
        place: placeAt(fn, module),
      },
      certainty: 'likely',
      flow: [stepAt(fn, module, 'is what the call runs')],
      fix:
        isCrossed && exchanged
          ? replacing({ ...argument, end: other.end, endLine: other.endLine }, exchanged)
          : undefined,
    };
  }
  return undefined;
}

/** Another call of the same function nearby has one of these names in another place, so the order was chosen. */
function hasMirror(call: Node): boolean {
  const [scope, own] = [enclosing(call, 'function') ?? call.program.root, argumentsOf(call).map(plainName)];
  const isMoved = (word: string | undefined, at: number): boolean => !!word && own.includes(word) && own[at] !== word;
  const isMirror = (other: Node): boolean => contains(scope, other) && argumentsOf(other).map(plainName).some(isMoved);
  return (callsByName(call.program).get(call.name) ?? []).slice(0, 200).some(isMirror);
}

function search(module: Module): Match[] {
  return writtenCalls(module).flatMap((node) => {
    const named = argumentsOf(node).filter(plainName).length;
    const around = enclosing(node, 'function');
    if (named < (traitsOf(node).dynamic ? 1 : 2) || REVERSES.test(wordsOf(around && functionName(around)))) return [];
    const fn = plainCallee({ module, node });
    const match = fn && !(fn.module === module && contains(fn.node, node)) ? matchIn({ module, node }, fn) : undefined;
    return match && !hasMirror(node) ? match : [];
  });
}

export const swappedArguments = moduleTool(
  'swapped-arguments',
  'An argument has the name of another parameter than the one that gets it.',
  search,
);
