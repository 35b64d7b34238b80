import { isAccessControl } from '../checks/conventions/access.ts';
import { type Route, guardsOf, handlerOf, middlewareName } from '../frameworks/routes.ts';
import type { Node } from '../languages/program.ts';
import { child, contains, enclosing, textOf } from '../syntax/nodes.ts';
import { isSameCode } from './same-code.ts';
import { names, quoted } from './wording.ts';

/** Annotations for documentation and wiring, which decide nothing about a request. */
const IRRELEVANT =
  /^(Api[A-Z]\w*|Operation|Tag|Parameters?|Schema|Hidden|Produces\w*|Consumes|ExecuteOn|Override|Slf4j|Validated|Suppress\w*|Deprecated|Obsolete|\w*[cC]ontroller|Response\w+|Transactional|\w*Constructor|Singleton|Inject|wraps|V\d+\w*|)$/;

function namesOf(middleware: Node[]): string[] {
  return middleware.map(middlewareName).filter((name) => !IRRELEVANT.test(name));
}

/** A clause for the middleware that controls access, or nothing. */
export function behind(middleware: Node[]): string {
  const guards = namesOf(middleware).filter(isAccessControl);
  return guards.length > 0 ? `, behind ${names(guards)}` : '';
}

/**
 * What stands between a request and a new route. It never calls a route open: a mount in another file or a global
 * filter may still check access. This may parse the handler's file.
 */
export function protectionOf(route: Route): string {
  const middleware = guardsOf(route);
  if (behind(middleware)) return behind(middleware);
  const handler = handlerOf(route)?.node;
  const calls = handler?.program.all('call').filter((call) => contains(handler, call)) ?? [];
  const checks = calls.map(({ name = '' }) => name).filter(isAccessControl);
  if (checks.length > 0) return `, which calls ${names(checks, 2)}`;
  if (namesOf(middleware).length > 0) return `, with ${names(namesOf(middleware))}`;
  // In these languages the guards stand on the handler, which was not found.
  if (!handler && /^(python|ruby)$/.test(route.node.program.language)) return '';
  const base = handler && child(enclosing(handler, 'class'), 'base');
  return `, with no middleware of its own${base ? ` (its class extends ${quoted(textOf(base.program, base))})` : ''}`;
}

function relationTo(middleware: string[]): string {
  return middleware.some(isAccessControl) ? 'behind' : 'with';
}

/** How the middleware differs, or nothing. Arguments are not quoted, since one may be a secret. */
export function middlewareChange(olds: Node[], news: Node[]): string {
  const onlyIn = (own: Node[], others: Node[]): string[] =>
    namesOf(own).filter((name) => !namesOf(others).includes(name));
  const [gained, lost] = [onlyIn(news, olds), onlyIn(olds, news)];
  const edited = news.filter((now) => {
    const sameNamed = olds.filter((old) => middlewareName(old) === middlewareName(now));
    return now.kind !== 'function' && sameNamed.length > 0 && !sameNamed.some((old) => isSameCode(old, now));
  });
  const clauses = [
    lost.length > 0 && `no longer ${relationTo(lost)} ${names(lost)}`,
    gained.length > 0 && `now ${relationTo(gained)} ${names(gained)}`,
    namesOf(edited).length > 0 && `other arguments for ${names(namesOf(edited))}`,
  ];
  return clauses.filter(Boolean).join(', ');
}
