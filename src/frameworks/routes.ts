import { memo } from '../core/memo.ts';
import type { Node } from '../languages/program.ts';
import { type Module, type Site, definitionOf, referencesOf } from '../project/index.ts';
import { classOf } from '../semantic/bindings.ts';
import { constantOf } from '../semantic/constants.ts';
import { argumentsOf } from '../semantic/expressions.ts';
import { child, children, contains, functionName, receiverOf } from '../syntax/nodes.ts';
import { type Registration, annotationRoutes, conventionalRoute, registrationAround, routeCallAt } from './handlers.ts';
import { namesOf } from './names.ts';
import { annotationArguments, optionOf, optionsOf } from './operands.ts';
import { PatternSet } from './patterns.ts';
import type { RouteModel } from './schema.ts';

/** Its node is the call or annotation that declares it, or the function where a convention does. */
export interface Route extends Site {
  model: RouteModel;
  /** In capitals. Absent where it takes any. */
  method: string | undefined;
  path: string | undefined;
  /** The function, or the expression that names it. `handlerOf` follows that to another file. */
  handler: Node;
  /** What runs first: the arguments before the handler, or the other annotations of the function and its class. */
  middleware: Node[];
}

const METHOD = /^(?:Http|Map)?(get|post|put|patch|delete|head|options)(?:Mapping)?$/i;
const PATH_OPTION = /^(value|path|url|route)$/;

const prefixesOf = memo((model: RouteModel) => new PatternSet().add(model.prefix ?? [], undefined, true));

function textIn(node: Node | undefined): string | undefined {
  const value = node && constantOf(node.kind === 'list' ? (node.children[0] ?? node) : node);
  return typeof value === 'string' ? value : undefined;
}

function pathIn(given: Node[]): string | undefined {
  const named = given.find(({ kind, name = '' }) => kind === 'pair' && PATH_OPTION.test(name));
  return textIn(named ? child(named, 'value') : given[0]);
}

function methodIn(name: string | undefined, given: Node[]): string | undefined {
  const option = child(
    given.find((node) => node.kind === 'pair' && /^methods?$/.test(node.name ?? '')),
    'value',
  );
  return (METHOD.exec(name ?? '')?.[1] ?? textIn(option) ?? option?.name)?.toUpperCase();
}

function calledRoute(module: Module, { model, node }: Registration): Route[] {
  const given = argumentsOf(node);
  const positional = given.filter(({ kind }) => kind !== 'pair');
  const handler = optionOf(node, 'handler') ?? positional.at(-1);
  if (!handler || handler.kind === 'string') return [];
  // `router.route('/a').get(handler)` has its path in the call before.
  const path = pathIn([...given, ...optionsOf(node)]) ?? textIn(child(receiverOf(node), 'argument'));
  const middleware = positional.filter((argument) => !contains(argument, handler) && textIn(argument) === undefined);
  return [{ module, node, model, method: methodIn(node.name, optionsOf(node)), path, handler, middleware }];
}

function declaredRoutes(module: Module, handler: Node): Route[] {
  const annotated = annotationRoutes(handler, namesOf);
  const registrations = annotated.length > 0 ? annotated : [conventionalRoute(handler) ?? []].flat();
  const outer = registrations.length > 0 ? children(classOf(handler), 'annotation') : [];
  return registrations.map(({ model, node }) => {
    const given = node === handler ? [] : annotationArguments(node);
    const prefix = outer.find((annotation) => prefixesOf(model).match(namesOf(annotation)).length > 0);
    const parts = [prefix && pathIn(annotationArguments(prefix)), pathIn(given)].filter(Boolean);
    const middleware = [...outer, ...children(handler, 'annotation')].filter((it) => it !== node && it !== prefix);
    const path = parts.length > 0 ? `/${parts.join('/')}`.replace(/\/+/g, '/') : undefined;
    return { module, node, model, method: methodIn(node.name, given), path, handler, middleware };
  });
}

/** The routes that a file declares, in order. */
export const routesIn = memo((module: Module): Route[] =>
  [
    ...module.program.all('call').flatMap((call) => {
      const registration = routeCallAt(call, namesOf);
      return registration ? calledRoute(module, registration) : [];
    }),
    ...module.program.all('function').flatMap((definition) => declaredRoutes(module, definition)),
  ]
    .filter(({ model }) => !model.event)
    .sort((a, b) => a.node.start - b.node.start),
);

/** The function that answers a route, in whichever file. */
export function handlerOf({ module, handler }: Route): Site | undefined {
  const inner = (handler.kind === 'call' && argumentsOf(handler).at(-1)) || handler;
  const site = inner.kind === 'function' ? { module, node: inner } : definitionOf(module, inner);
  return site?.node.kind === 'function' ? site : undefined;
}

/** The routes that run a function. It searches the repository when the function's own file declares none. */
export function routesTo({ module, node }: Site): Route[] {
  const own = routesIn(module).filter(
    (route) => route.handler === node || (route.node.kind === 'call' && contains(route.node, node)),
  );
  if (own.length > 0 || !functionName(node)) return own;
  return referencesOf({ module, node }).items.flatMap((mention) => {
    const registration = registrationAround(mention.node, namesOf);
    return registration ? calledRoute(mention.module, registration) : [];
  });
}
