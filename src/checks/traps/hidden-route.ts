import { groupBy } from '../../core/groups.ts';
import type { Node } from '../../languages/program.ts';
import { argumentsOf, isCall } from '../../semantic/expressions.ts';
import { keyOf } from '../../semantic/keys.ts';
import { child, receiverOf } from '../../syntax/nodes.ts';
import { codeOf, matchAt, sourceTool } from '../match.ts';
import type { Match } from '../tool.ts';

/** These try their routes in the order of registration. Others prefer the most specific. */
const FIRST_MATCH_WINS = /['"]express['"]|\bfrom fastapi\b/;
const PARAMETER = /^(:\w+|\{\w+\})$/;

function segmentsOf(route: Node): string[] {
  return child(route, 'argument')?.value?.split('/') ?? [];
}

function hides(earlier: Node, later: Node): boolean {
  const [general, special] = [segmentsOf(earlier), segmentsOf(later)];
  const covers = (segment: string, at: number): boolean =>
    segment === special[at] || (PARAMETER.test(segment) && /^[\w.-]+$/.test(special[at] ?? ''));
  return general.length === special.length && general.join() !== special.join() && general.every(covers);
}

function hiddenAmong(routes: Node[]): Match[] {
  // A handler that calls `next` may pass the request on.
  const final = routes.filter(
    (route) => segmentsOf(route).some((it) => PARAMETER.test(it)) && !/\bnext\(\)/.test(codeOf(route)),
  );
  return routes.flatMap((route) => {
    const earlier = final.find((other) => other.start < route.start && hides(other, route));
    const [EARLIER, PATH] = [child(earlier, 'argument'), child(route, 'argument')];
    return EARLIER && PATH ? [matchAt(route, { EARLIER, PATH })] : [];
  });
}

function isRoute(call: Node): boolean {
  const isRegistration = argumentsOf(call).length > 1 || call.parent?.kind === 'annotation';
  return isCall(call, /^(get|post|put|patch|delete)$/) && isRegistration && segmentsOf(call)[0] === '';
}

export const hiddenRoute = sourceTool(
  'hidden-route',
  'An Express or FastAPI route with a parameter comes before a fixed path that it matches too.',
  (program) => {
    const routes = FIRST_MATCH_WINS.test(program.text) ? program.all('call').filter(isRoute) : [];
    return [...groupBy(routes, (route) => `${keyOf(receiverOf(route))} ${route.name}`).values()].flatMap(hiddenAmong);
  },
);
