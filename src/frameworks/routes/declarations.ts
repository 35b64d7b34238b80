import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Module, Site } from '../../project/index.ts';
import { classOf } from '../../semantic/bindings.ts';
import { argumentsOf } from '../../semantic/expressions.ts';
import { child, children } from '../../syntax/nodes.ts';
import { type Registration, annotationRoutes, conventionalRoute, handlerName, wrappersOf } from '../handlers.ts';
import { namesOf } from '../names.ts';
import { annotationArguments, optionsOf } from '../operands.ts';
import { PatternSet } from '../patterns.ts';
import type { RouteModel } from '../schema.ts';
import {
  itemsOf,
  methodNamed,
  methodsIn,
  middlewareOptions,
  optionsIn,
  pathIn,
  positionalIn,
  textIn,
  withoutBind,
} from './arguments.ts';
import { dependenciesOf, filtersOf } from './filters.ts';
import { Routers, applyLayers, callsAfter, callsUpTo } from './routers.ts';

/** Its node is the call or annotation that declares it, or the function where a convention does. */
export interface Route extends Site {
  model: RouteModel;
  /** In capitals, and joined by `|` where there are several. Absent where it takes any. */
  method: string | undefined;
  /** With the prefixes that its own file gives. */
  path: string | undefined;
  /** The function, or the expression that names it. `handlerOf` follows that to another file. */
  handler: Node;
  /** Where it is declared. In a chain of calls, that is not the node's first line. */
  line: number;
  /** What its own file runs first: that of its router, group or class, and then its own. */
  middleware: Node[];
}

const METHOD_OPTION = /^(methods?|via)$/;
const HANDLER_OPTION = /^(handler|view_func|to|uses)$/;

const prefixesOf = memo((model: RouteModel) => new PatternSet().add(model.prefix ?? [], undefined, true));
const routersByModel = memo<Program, Map<RouteModel, Routers>>(() => new Map());

function routersOf({ program }: Module, model: RouteModel): Routers {
  const routers = routersByModel(program).get(model) ?? new Routers(model);
  routersByModel(program).set(model, routers);
  return routers;
}

/** `view` and `[login_required]` for `login_required(view)`. */
function unwrapHandler(written: Node): { handler: Node; wrappers: Node[] } {
  const isWrapper = written.kind === 'call' && withoutBind(written) === written;
  const inner = isWrapper ? positionalIn(argumentsOf(written)).at(-1) : undefined;
  if (!inner || !/^(function|name|member|call)$/.test(inner.kind)) return { handler: written, wrappers: [] };
  const { handler, wrappers } = unwrapHandler(inner);
  return { handler, wrappers: [...children(written, 'callee'), ...wrappers] };
}

function handlerIn(call: Node, model: RouteModel, given: Node[]): Node | undefined {
  const positional = positionalIn(argumentsOf(call));
  const [first] = given;
  const named = first?.op === '=>' ? child(first, 'value') : optionsIn(given, HANDLER_OPTION)[0];
  if (model.within) return named ?? positional.at(-1);
  const handler = named ?? (model.handlerFirst ? positional[1] : positional.at(-1));
  // `app.get('port')` reads a setting, and `include(…)` is a group.
  const isSetting = handler?.kind === 'string' && !handler.value?.includes('@');
  return isSetting || (handler?.kind === 'call' && handler.name === 'include') ? undefined : handler;
}

export function calledRoutes(module: Module, { model, node }: Registration): Route[] {
  const given = [...argumentsOf(node), ...optionsOf(node)];
  const written = handlerIn(node, model, given);
  if (!written) return [];
  // Go writes `HandleFunc("GET /a", …)`.
  const verb = /^[A-Z]+(?= )/.exec(pathIn(given) ?? '')?.[0];
  // `router.route('/a').get(handler)` has its path in the call before.
  const hasOwnPath = !callsUpTo(node).some(
    (call) => call !== node && call.name === 'route' && argumentsOf(call).length === 1,
  );
  const ownPath = hasOwnPath ? pathIn(given)?.replace(/^[A-Z]+ /, '') : '';
  const { path, middleware: outer } = applyLayers(routersOf(module, model).layersOf(node), ownPath);
  const own = positionalIn(argumentsOf(node))
    .slice(hasOwnPath ? 1 : 0)
    .filter((argument) => argument !== written)
    .flatMap(itemsOf)
    .filter((argument) => textIn(argument) === undefined);
  const route = (given: Node, method: string | undefined): Route => {
    const { handler, wrappers } = unwrapHandler(given);
    const middleware = [...outer, ...own, ...middlewareOptions(optionsOf(node)), ...wrappers];
    return {
      module,
      node,
      line: child(node, 'callee')?.endLine ?? node.line,
      model,
      method,
      path,
      handler,
      middleware,
    };
  };
  // axum writes `get(list).post(create)`.
  const byMethod = node.program.language === 'rust' ? callsUpTo(written).filter(({ name }) => methodNamed(name)) : [];
  if (byMethod.length > 0)
    return byMethod.map((call) => route(child(call, 'argument') ?? call, methodNamed(call.name)));
  const listed = callsAfter(node).flatMap((call) => (call.name === 'Methods' ? argumentsOf(call) : []));
  const method = methodNamed(node.name) ?? verb ?? methodsIn([...optionsIn(optionsOf(node), METHOD_OPTION), ...listed]);
  return [route(written, method)];
}

/** Next.js: `app/(shop)/items/[id]/route.ts` answers `/items/[id]`. */
function pathOfFile({ path }: Module): string | undefined {
  return /(?:^|\/)app((?:\/[^/]+)*)\/route\.\w+$/.exec(path)?.[1]?.replace(/\/\([^/]*\)/g, '');
}

function argumentsOfAnnotation(annotation: Node): Node[] {
  const [first] = annotation.children;
  return annotationArguments(first?.syntax === 'attribute' ? first : annotation);
}

export function declaredRoutes(module: Module, handler: Node): Route[] {
  const annotated = annotationRoutes(handler, namesOf);
  const registrations = annotated.length > 0 ? annotated : [conventionalRoute(handler) ?? []].flat();
  if (registrations.length === 0) return [];
  const owner = classOf(handler);
  const annotations = [...children(owner, 'annotation'), ...children(handler, 'annotation')].filter(
    (annotation) => !annotated.some(({ node }) => node === annotation),
  );
  return registrations.map(({ model, node }) => {
    const given = node === handler ? [] : argumentsOfAnnotation(node);
    const call = node.children.find(({ kind }) => kind === 'call');
    const prefixes = annotations.filter((annotation) => prefixesOf(model).match(namesOf(annotation)).length > 0);
    const layers = [
      ...(call && model.group ? routersOf(module, model).around(call) : []),
      ...prefixes.map((prefix) => ({ prefix: pathIn(annotationArguments(prefix)), middleware: [] })),
    ];
    const { path, middleware } = applyLayers(layers, model.named ? pathOfFile(module) : pathIn(given));
    return {
      module,
      node,
      line: node.line,
      model,
      method:
        methodNamed(model.base ? '' : node.kind === 'function' ? handlerName(node) : node.name) ??
        methodsIn(optionsIn(given, METHOD_OPTION)),
      path: path?.replace('[controller]', () => owner?.name?.replace(/Controller$/, '') ?? ''),
      handler,
      middleware: [
        ...middleware,
        ...filtersOf(handler, model),
        ...annotations.filter((annotation) => !prefixes.includes(annotation)),
        ...middlewareOptions(given),
        ...dependenciesOf(handler, model),
        ...wrappersOf(handler).flatMap((wrapper) => children(wrapper, 'callee')),
      ],
    };
  });
}
