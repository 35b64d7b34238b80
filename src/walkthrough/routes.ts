import { isAccessControl } from '../checks/conventions/access.ts';
import { groupBy } from '../core/groups.ts';
import type { WalkthroughItem } from '../core/report.ts';
import { type Route, guardsOf, middlewareName, routeName, routesIn } from '../frameworks/routes.ts';
import { moduleOf } from '../project/index.ts';
import { child, enclosing, textOf } from '../syntax/nodes.ts';
import type { Source } from '../syntax/source.ts';
import { isSameCode } from './declarations.ts';
import { type OpenFile, basePlace, groupsOf, headPlace, isWholeSource } from './file.ts';
import { names, quoted } from './wording.ts';

/** Following a new route to its handler may parse another file. */
const MOST_FOLLOWED = 10;

/** Documentation and plumbing, which decide nothing about a request. */
const INERT =
  /^(Api[A-Z]\w*|Operation|Tag|Parameters?|Schema|Hidden|Produces\w*|Consumes|ExecuteOn|Override|Slf4j|Validated|Suppress\w*|Deprecated|Obsolete|\w*[cC]ontroller|Response\w+|Transactional|\w*Constructor|Singleton|Inject|wraps|V\d+\w*|an inline function|)$/;

interface Declared {
  home: OpenFile;
  route: Route;
  name: string;
}

function routesOf(home: OpenFile, source: Source): Declared[] {
  const module = source.text ? moduleOf(source) : undefined;
  return module ? routesIn(module).map((route) => ({ home, route, name: routeName(route) })) : [];
}

function guardNames(guards: Route['middleware']): string[] {
  return guards.map(middlewareName).filter((name) => !INERT.test(name));
}

/** Names what controls access. Failing that it names the rest, since a name need not say what it does. */
function behind(middleware: string[]): string {
  const guards = middleware.filter(isAccessControl);
  return middleware.length > 0 ? `, behind ${names(guards.length > 0 ? guards : middleware)}` : '';
}

/** A base class, a mount in another file or the handler's own code may still check access. */
function unguarded({ handler }: Route): string {
  const base = child(enclosing(handler, 'class'), 'base');
  return `, with no middleware of its own${base ? ` (it extends ${quoted(textOf(base.program, base))})` : ''}`;
}

function guardChange(old: Route, now: Route): string {
  const [olds, news] = [guardNames(old.middleware), guardNames(now.middleware)];
  const [gained, lost] = [news.filter((name) => !olds.includes(name)), olds.filter((name) => !news.includes(name))];
  const edited = now.middleware.filter((guard) => {
    const namesakes = old.middleware.filter((other) => middlewareName(other) === middlewareName(guard));
    return guard.kind !== 'function' && namesakes.length > 0 && !namesakes.some((other) => isSameCode(other, guard));
  });
  const clauses = [
    lost.length > 0 && `no longer behind ${names(lost)}`,
    gained.length > 0 && `now behind ${names(gained)}`,
    guardNames(edited).length > 0 && `other arguments for ${names(guardNames(edited))}`,
  ];
  return clauses.filter(Boolean).join(', ');
}

/** One item for the routes of a file of which the same is said. */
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

/** Routes whose middleware changed come first, then those added and removed, and last those whose handler was edited. */
export function routeItems(files: OpenFile[]): WalkthroughItem[] {
  const code = files.filter(isWholeSource);
  const olds = code.flatMap((open) => (open.file.status === 'copied' ? [] : routesOf(open, open.before)));
  const news = code.flatMap((open) => routesOf(open, open.after));
  const pairs = new Map<Declared, Declared>();
  const left = new Set(olds);
  // A route may have moved to another file, but a namesake in its own comes first.
  for (const keyOf of [({ home, name }: Declared) => `${home.file.path} ${name}`, ({ name }: Declared) => name]) {
    const waiting = groupBy(left, keyOf);
    for (const now of news) {
      const old = pairs.has(now) ? undefined : waiting.get(keyOf(now))?.shift();
      if (old && left.delete(old)) pairs.set(now, old);
    }
  }
  const changeOf = (now: Declared): string => guardChange((pairs.get(now) ?? now).route, now.route);
  const kept = news.filter((now) => pairs.has(now));
  const edited = kept.filter((now) => {
    const [old, { handler }] = [(pairs.get(now) ?? now).route.handler, now.route];
    return !changeOf(now) && handler.kind === 'function' && !isSameCode(old, handler);
  });
  const added = news.filter((now) => !pairs.has(now));
  const guardsOfNew = ({ route }: Declared, at: number): string =>
    behind(guardNames(at < MOST_FOLLOWED ? guardsOf(route) : route.middleware)) || unguarded(route);
  return [
    ...itemsOf(kept.filter(changeOf), 'Changes', (now) => `: ${changeOf(now)}`),
    ...itemsOf(added, 'Adds', guardsOfNew),
    ...itemsOf([...left], 'Removes', () => '', basePlace),
    ...itemsOf(edited, 'Edits the handler of', ({ route }) => behind(guardNames(route.middleware))),
  ];
}
