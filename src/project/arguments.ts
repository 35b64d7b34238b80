import { append, groupBy } from '../core/groups.ts';
import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { argumentsOf } from '../semantic/expressions.ts';
import { parametersOf } from '../semantic/functions.ts';
import { declaringClass } from '../semantic/scopes.ts';
import { declaredType, typeOf } from '../semantic/types.ts';
import { child, children, enclosing, receiverOf } from '../syntax/nodes.ts';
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

function isAnnotated(fn: Node, annotation: string): boolean {
  return children(fn, 'annotation').some(({ name }) => name === annotation);
}

/** With an explicit `self`. C's `(void)` is none. */
function allParameters(fn: Node): Node[] {
  const isVoid = (parameter: Node): boolean => !parameter.name && child(parameter, 'type')?.value === 'void';
  return fn.children.filter((each) => each.kind === 'parameter' && !isVoid(each));
}

/** The parameter that takes the object before the dot. */
export function receiverParameter(fn: Node): Node | undefined {
  const [first] = allParameters(fn);
  if (traitsOf(fn).family !== 'python') return child(fn, 'object') ?? (first && has(first, 'this') ? first : undefined);
  return first && declaringClass(fn) && !isAnnotated(fn, 'staticmethod') && !has(first, 'rest') ? first : undefined;
}

/** The name under which a parameter can be passed. */
export function keywordOf(parameter: Node): string | undefined {
  return parameter.name?.replace(/^\$/, '');
}

/** `Type.method(object, …)`, where the method's own `self` is the first argument. */
function passesReceiver(call: Node, fn: Node): boolean {
  const { family } = traitsOf(fn);
  const object = receiverOf(call);
  if (family === 'rust') return child(call, 'callee')?.op === '::';
  if (family === 'csharp') return !object || object.name === declaringClass(fn)?.name;
  const isBase = children(enclosing(call, 'class'), 'base').some(({ name }) => name === object?.name);
  const isClass = object?.kind !== 'call' && (isBase || /^_*[A-Z]\w*[a-z]/.test(object?.name ?? ''));
  return family === 'python' && call.name === fn.name && isClass && !isAnnotated(fn, 'classmethod');
}

function isNeeded(parameter: Node): boolean {
  return !child(parameter, 'value') && !has(parameter, 'optional', 'rest', 'keywords', 'block');
}

/** The parameter for each of so many arguments. Ruby fills those that need one first, wherever they stand. */
function placesFor(count: number, positional: Node[], neededFirst: boolean): Node[] {
  let spare = neededFirst ? count - positional.filter(isNeeded).length : count;
  return positional.flatMap((parameter) => {
    if (neededFirst && isNeeded(parameter)) return parameter;
    const taken = Math.max(0, has(parameter, 'rest') ? spare : Math.min(1, spare));
    spare -= taken;
    return new Array<Node>(taken).fill(parameter);
  });
}

export function fill(call: Node, fn: Node): Filling {
  const { family } = traitsOf(fn);
  const receiver = receiverParameter(fn);
  const parameters = allParameters(fn).filter((parameter) => parameter !== receiver || passesReceiver(call, fn));
  const filling: Filling = { given: new Map(), missing: [], extra: [], spread: false };
  const give = (parameter: Node | undefined, argument: Node): void => {
    const isWrapped = argument.kind === 'pair' || argument.op === '...';
    if (parameter) append(filling.given, parameter, (isWrapped && child(argument, 'value')) || argument);
    else filling.extra.push(argument);
  };
  const [rest, keywords, block] = ['rest', 'keywords', 'block'].map((kind) =>
    parameters.find((each) => has(each, kind)),
  );
  const positional = parameters.filter((parameter) => !has(parameter, 'keyword', 'keywords', 'block'));
  const byName = parameters.filter((each) =>
    family === 'ruby' ? has(each, 'keyword') : each !== rest && each !== keywords,
  );

  const kindOf = (argument: Node): 'block' | 'spread' | 'named' | 'plain' | 'none' => {
    const isTrailing = argument.kind === 'function' && argument.end === call.end && /^(ruby|kotlin)$/.test(family);
    if (isTrailing || argument.syntax === 'block_argument') return 'block';
    if (argument.op === '...' || /forward|placeholder/.test(argument.syntax)) return 'spread';
    return argument.kind === 'pair' ? 'named' : argument.syntax === 'initializer_expression' ? 'none' : 'plain';
  };
  const kinds = groupBy(argumentsOf(call), kindOf);
  const [plain = [], named = [], spread = []] = (['plain', 'named', 'spread'] as const).map((kind) => kinds.get(kind));
  // Ruby gathers keywords into a hash for a method that takes none.
  const asHash = family === 'ruby' && named.length > 0 && byName.length === 0 && !keywords;
  const places = placesFor(plain.length + Number(asHash), positional, family === 'ruby');
  for (const [index, argument] of plain.entries()) give(places[index], argument);
  for (const argument of named) {
    const gathered = asHash ? places[plain.length] : family === 'php' ? rest : keywords;
    give(byName.find((parameter) => keywordOf(parameter) === argument.name) ?? gathered, argument);
  }
  for (const argument of spread) {
    const before = plain.filter(({ start }) => start < argument.start).length;
    for (const parameter of parameters.filter((each, index) => index >= before || each === rest))
      give(parameter, argument);
  }
  const trailing = family === 'kotlin' ? parameters.at(-1) : block;
  if (trailing) for (const argument of kinds.get('block') ?? []) give(trailing, argument);
  const missing = parameters.filter((parameter) => isNeeded(parameter) && !filling.given.has(parameter));
  return { ...filling, missing, spread: spread.length > 0 };
}

/** The arguments that each parameter gets. A spread argument goes to every parameter that it may reach. */
export function argumentsFor(call: Site, fn: Site): Map<Node, Node[]> {
  const { given } = fill(call.node, fn.node);
  const [receiver, object] = [receiverParameter(fn.node), receiverOf(call.node)];
  if (receiver && has(receiver, 'this') && object && !given.has(receiver)) given.set(receiver, [object]);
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
  const hasBody = ({ node }: Site): boolean => !!child(node, 'body') && !isAnnotated(node, 'overload');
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
