import { memo } from '../core/memo.ts';
import type { Node } from '../languages/program.ts';
import { type Module, type Site, definitionOf, memberOf, referencesOf } from '../project/index.ts';
import { classOf } from '../semantic/bindings.ts';
import { resultsOf } from '../semantic/functions.ts';
import { child, children, contains, excerpt, functionName } from '../syntax/nodes.ts';
import { handlerName, registrationAround, routeCallAt } from './handlers.ts';
import { namesOf } from './names.ts';
import { withoutBind } from './routes/arguments.ts';
import { type Route, calledRoutes, declaredRoutes } from './routes/declarations.ts';
import { viewRoutes } from './routes/views.ts';

export { middlewareName } from './routes/arguments.ts';
export type { Route };

/** The calls of a chain all start where the chain does. */
function startOf({ node }: Route): number {
  return child(node, 'callee')?.end ?? node.start;
}

/** The routes that a file declares, in order. */
export const routesIn = memo((module: Module): Route[] =>
  [
    ...module.program.all('call').flatMap((call) => {
      const registration = routeCallAt(call, namesOf);
      return registration && !registration.model.event ? calledRoutes(module, registration) : [];
    }),
    ...module.program.all('function').flatMap((definition) => declaredRoutes(module, definition)),
  ].sort((a, b) => startOf(a) - startOf(b)),
);

/** `POST /notes`, or `NotesController#create` where the path is declared elsewhere. */
export function routeName({ method, path, node, handler }: Route): string {
  const action = [classOf(handler)?.name, handlerName(handler)].filter(Boolean).join('#');
  const name = path ?? (node.kind === 'call' ? excerpt(node.program, child(node, 'argument') ?? node) : action);
  return [method, name].filter(Boolean).join(' ');
}

/** Rails' `admin/notes#show`. Its controller is in the folder of its namespace, with which its path starts. */
function railsAction({ module, path = '' }: Route, name: string): Site | undefined {
  const [controller, action] = name.split('#');
  const root = module.path.replace(/config\/routes.*/, 'app/controllers');
  const files = [`/${path.split('/')[1]}`, ''].map((folder) => `${root}${folder}/${controller}_controller.rb`);
  const file = action && files.find((candidate) => module.project.tree.has(candidate));
  const home = file ? module.project.module(file) : undefined;
  const node = home?.program.all('function').find((definition) => definition.name === action);
  return home && node && { module: home, node };
}

function handlerSite(route: Route): Site | undefined {
  const { module } = route;
  const handler = withoutBind(route.handler);
  if (handler.kind === 'function') return { module, node: handler };
  if (handler.kind === 'string') return railsAction(route, handler.value ?? '');
  if (handler.kind === 'list') {
    // Laravel's `[NoteController::class, 'show']`.
    const [named, action] = handler.children;
    const name = child(named, 'object');
    const controller = name && definitionOf(module, name);
    return controller && memberOf(controller, action?.value ?? '');
  }
  const site = definitionOf(module, child(handler, 'callee') ?? handler);
  if (handler.kind !== 'call' || site?.node.kind !== 'function') return site;
  const made = resultsOf(site.node).find(({ kind }) => kind === 'function');
  return made && { module: site.module, node: made };
}

/** The function that answers a route, in whichever file. */
export function handlerOf(route: Route): Site | undefined {
  const site = handlerSite(route);
  return site?.node.kind === 'function' ? site : undefined;
}

/** A route's middleware, with the decorators and filters of a handler that is declared apart from it. */
export function guardsOf(route: Route): Node[] {
  const site = route.node.kind === 'call' ? handlerOf(route) : undefined;
  const [action] = site ? declaredRoutes(site.module, site.node) : [];
  return [...route.middleware, ...(action?.middleware ?? children(site?.node, 'annotation'))];
}

/** The routes that run a function. It searches the repository when the function's own file declares none. */
export function routesTo({ module, node }: Site): Route[] {
  const own = routesIn(module).filter(
    (route) => route.handler === node || (route.node.kind === 'call' && contains(route.node, node)),
  );
  if (own.length > 0 || !functionName(node)) return own;
  const views = viewRoutes({ module, node });
  if (views.length > 0) return views;
  return referencesOf({ module, node }, { skipsTests: true }).items.flatMap((mention) => {
    const registration = registrationAround(mention.node, namesOf);
    return registration ? calledRoutes(mention.module, registration) : [];
  });
}
