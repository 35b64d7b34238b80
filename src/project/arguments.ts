import { append } from '../core/groups.ts';
import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { argumentsOf } from '../semantic/expressions.ts';
import { parametersOf } from '../semantic/functions.ts';
import { declaredType, typeOf } from '../semantic/types.ts';
import { child, receiverOf } from '../syntax/nodes.ts';
import type { Site } from './types.ts';

/** How a call's arguments fill a function's parameters. */
export interface Filling {
  given: Map<Node, Node[]>;
  /** Parameters that need a value and get none. */
  missing: Node[];
  /** Arguments that no parameter takes. */
  extra: Node[];
  /** A spread argument hides what is passed. */
  spread: boolean;
}

function has(parameter: Node, ...modifiers: string[]): boolean {
  return parameter.modifiers.some((modifier) => modifiers.includes(modifier));
}

/** The parameter that takes the object before the dot. */
export function receiverParameter(fn: Node): Node | undefined {
  return child(fn, 'object') ?? parametersOf(fn).find((parameter) => has(parameter, 'this'));
}

/** The name under which a parameter can be passed. */
export function keywordOf(parameter: Node): string | undefined {
  return parameter.name?.replace(/^\$/, '');
}

/** `Type.method(object, …)`, where the method's own `self` is the first argument. */
function passesReceiver(call: Node, fn: Node): boolean {
  const { family } = traitsOf(fn);
  const object = receiverOf(call);
  if (!receiverParameter(fn) || call.op === 'new') return false;
  if (family === 'rust') return child(call, 'callee')?.op === '::';
  const owner = fn.parent?.parent?.name;
  if (family === 'csharp') return !object || object.name === owner;
  return (
    family === 'python' &&
    (object ? /^[A-Z]\w*[a-z]/.test(object.name ?? '') && object.kind !== 'call' : fn.parent?.parent?.kind !== 'class')
  );
}

export function fill(call: Node, fn: Node): Filling {
  const { family } = traitsOf(fn);
  const receiver = receiverParameter(fn);
  const isVoid = (parameter: Node): boolean => !parameter.name && child(parameter, 'type')?.value === 'void';
  const parameters = parametersOf(fn).filter((parameter) => parameter !== receiver && !isVoid(parameter));
  if (receiver && passesReceiver(call, fn)) parameters.unshift(receiver);
  const filling: Filling = { given: new Map(), missing: [], extra: [], spread: false };
  const positional = parameters.filter((parameter) => !has(parameter, 'keyword', 'keywords', 'block'));
  const [rest, keywords] = ['rest', 'keywords'].map((kind) => parameters.find((parameter) => has(parameter, kind)));
  const byName = family === 'ruby' ? parameters.filter((parameter) => has(parameter, 'keyword')) : parameters;
  const give = (parameter: Node | undefined, argument: Node, value = argument): void => {
    if (parameter) append(filling.given, parameter, value);
    else filling.extra.push(argument);
  };

  let position = 0;
  for (const argument of argumentsOf(call)) {
    const value = child(argument, 'value') ?? argument;
    const isTrailing = argument.kind === 'function' && argument.end === call.end;
    const next =
      position < positional.length && !(rest && position >= positional.indexOf(rest)) ? positional[position] : rest;
    if (family === 'ruby' && (isTrailing || argument.syntax === 'block_argument')) {
      const block = parameters.find((parameter) => has(parameter, 'block'));
      if (block) give(block, argument);
    } else if (family === 'kotlin' && isTrailing) give(parameters.at(-1), argument);
    else if (argument.kind === 'list' && argument.syntax === 'initializer_expression') continue;
    else if (argument.op === '...' || /forward|placeholder/.test(argument.syntax)) {
      filling.spread = true;
      for (const parameter of parameters.slice(position)) give(parameter, argument, value);
    } else if (argument.kind !== 'pair') give((position++, next), argument);
    else {
      const named = byName.find(
        (parameter) => keywordOf(parameter) === argument.name && !has(parameter, 'rest', 'keywords'),
      );
      // Ruby gathers keywords into a hash for a method that takes none, and PHP's rest takes them too.
      const gathered =
        (family === 'ruby' && byName.length === 0) || family === 'php' ? (family === 'php' ? rest : next) : undefined;
      give(named ?? keywords ?? gathered, argument, value);
    }
  }
  const isNeeded = (parameter: Node): boolean =>
    !child(parameter, 'value') && !has(parameter, 'optional', 'rest', 'keywords', 'block');
  filling.missing = parameters.filter((parameter) => isNeeded(parameter) && !filling.given.has(parameter));
  return filling;
}

/** The arguments that each parameter gets. A spread argument goes to every parameter that it may reach. */
export function argumentsFor(call: Site, fn: Site): Map<Node, Node[]> {
  const { given } = fill(call.node, fn.node);
  const [receiver, object] = [receiverParameter(fn.node), receiverOf(call.node)];
  if (receiver?.role === 'parameter' && object && !given.has(receiver)) given.set(receiver, [object]);
  return given;
}

function signatureOf(fn: Node): string {
  return parametersOf(fn)
    .map((parameter) => declaredType(parameter)?.name)
    .join();
}

/** The functions that a call fits best, with those that have a body first. An override hides what follows it. */
export function chooseOverloads(call: Node, sites: Site[]): Site[] {
  if (sites.length < 2) return sites;
  const scored = sites.map((site) => {
    const { given, missing, extra, spread } = fill(call, site.node);
    const types = [...given].map(([parameter, [argument]]) => [declaredType(parameter), typeOf(argument)]);
    const same = types.filter(([wanted, passed]) => passed && wanted?.name.toLowerCase() === passed.name.toLowerCase());
    const fits = extra.length === 0 && (spread || missing.length === 0);
    return { site, score: fits ? 1 + same.length : 0 };
  });
  const best = Math.max(...scored.map(({ score }) => score));
  // TypeScript's and Python's overloads are signatures of one body, as C's prototypes are.
  const sharesBody = /^(javascript|python|c)$/.test(traitsOf(call).family);
  const hasBody = ({ node }: Site): boolean =>
    !!child(node, 'body') && !node.children.some(({ kind, name }) => kind === 'annotation' && name === 'overload');
  const chosen = scored.filter(({ score }) => score === best).map(({ site }) => site);
  if (sharesBody) {
    const signatures = new Set(chosen.map(({ node }) => signatureOf(node)));
    const bodies = sites.filter(hasBody);
    const fitting = bodies.filter(({ node }) => signatures.has(signatureOf(node)));
    return fitting.length > 0 ? fitting : bodies.length > 0 ? bodies : chosen;
  }
  const isHidden = (site: Site, index: number): boolean =>
    !site.module.system.homeOf &&
    chosen.slice(0, index).some(({ node }) => signatureOf(node) === signatureOf(site.node));
  return chosen.filter((site, index) => !isHidden(site, index));
}
