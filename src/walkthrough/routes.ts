import { isAccessControl } from '../checks/conventions/access.ts';
import { groupBy } from '../core/groups.ts';
import type { WalkthroughItem } from '../core/report.ts';
import { type Route, middlewareName, routeName, routesIn } from '../frameworks/routes.ts';
import type { Node } from '../languages/program.ts';
import { moduleOf } from '../project/index.ts';
import { children } from '../syntax/nodes.ts';
import type { Source } from '../syntax/source.ts';
import { declarationChanges } from './declarations.ts';
import { type OpenFile, basePlace, groupsOf, headPlace, isWholeSource } from './file.ts';
import { behind, middlewareChange, protectionOf } from './middleware.ts';
import { isSameCode } from './same-code.ts';
import { names, quoted } from './wording.ts';

/** Following a new route to its handler may parse another file. */
const MOST_FOLLOWED = 15;

interface Declared {
  home: OpenFile;
  route: Route;
  name: string;
}

function routesOf(home: OpenFile, source: Source): Declared[] {
  const module = source.text ? moduleOf(source) : undefined;
  return module ? routesIn(module).map((route) => ({ home, route, name: routeName(route) })) : [];
}

/** A file's routes that have the same detail share one item. */
function itemsOf(
  routes: Declared[],
  verb: string,
  detailOf: (each: Declared, at: number) => string,
  placeOf = headPlace,
): WalkthroughItem[] {
  const detailed = routes.map((each, at) => ({ ...each, detail: detailOf(each, at) }));
  return groupsOf(detailed, ({ home, detail }) => `${home.file.path} ${detail}`).map((group) => {
    const [{ home, route, detail }] = group;
    return { kind: 'route', ...placeOf(home, route.line), text: `${verb} ${names(group, 2)}${detail}` };
  });
}

/** A route that moved may be mounted elsewhere, so that one file shows more of its path than the other. */
function mayHaveMoved(old: Declared, now: Declared): boolean {
  const [from = '', to = ''] = [old.route.path, now.route.path];
  const isSamePath = /\w/.test(from) && /\w/.test(to) && (from.endsWith(to) || to.endsWith(from));
  return old.home !== now.home && old.route.method === now.route.method && (old.name === now.name || isSamePath);
}

/** Maps each route of the head to the same route in the base, where there is one. */
function pairRoutes(olds: Declared[], news: Declared[]): Map<Declared, Declared> {
  const keyOf = ({ home, name }: Declared): string => `${home.file.path} ${name}`;
  const waiting = groupBy(olds, keyOf);
  const pairs = new Map<Declared, Declared>();
  for (const now of news) {
    const old = waiting.get(keyOf(now))?.shift();
    if (old) pairs.set(now, old);
  }
  const left = [...waiting.values()].flat();
  for (const now of news.filter((each) => !pairs.has(each))) {
    const at = left.findIndex((old) => mayHaveMoved(old, now));
    for (const old of at < 0 ? [] : left.splice(at, 1)) pairs.set(now, old);
  }
  return pairs;
}

/** Views whose routes are declared in another file, as Django's are. */
function decoratorItems(files: OpenFile[], handlers: Set<Node>): WalkthroughItem[] {
  const guardsOn = (node: Node): Node[] =>
    children(node, 'annotation').filter((each) => isAccessControl(middlewareName(each)));
  return declarationChanges(files).changed.flatMap(({ before, after }): WalkthroughItem[] => {
    if (!before || after?.node.kind !== 'function' || handlers.has(after.node)) return [];
    const change = middlewareChange(guardsOn(before.node), guardsOn(after.node));
    return change
      ? [{ kind: 'route', ...headPlace(after.home, after.node.line), text: `Changes ${quoted(after.name)}: ${change}` }]
      : [];
  });
}

/** Routes whose middleware changed come first, then those added and removed, and last those whose handler was edited. */
export function routeItems(files: OpenFile[]): WalkthroughItem[] {
  const code = files.filter(isWholeSource);
  const olds = code.flatMap((open) => (open.file.status === 'copied' ? [] : routesOf(open, open.before)));
  const news = code.flatMap((open) => routesOf(open, open.after));
  const pairs = pairRoutes(olds, news);
  const kept = new Set(pairs.values());
  const earlier = (now: Declared): Route => (pairs.get(now) ?? now).route;
  const changeOf = (now: Declared): string => middlewareChange(earlier(now).middleware, now.route.middleware);
  const isEdited = (now: Declared): boolean =>
    now.route.handler.kind === 'function' && !isSameCode(earlier(now).handler, now.route.handler);
  const [added, removed] = [news.filter((now) => !pairs.has(now)), olds.filter((old) => !kept.has(old))];
  const edited = news.filter((now) => isEdited(now) && !changeOf(now));
  return [
    ...itemsOf(news.filter(changeOf), 'Changes', (now) => `: ${changeOf(now)}`),
    ...decoratorItems(files, new Set(news.map(({ route }) => route.handler))),
    ...itemsOf(added, 'Adds', ({ route }, at) => (at < MOST_FOLLOWED ? protectionOf(route) : behind(route.middleware))),
    ...itemsOf(removed, 'Removes', () => '', basePlace),
    ...itemsOf(edited, 'Edits the handler of', ({ route }) => behind(route.middleware)),
  ];
}
