import { baseNameOf } from '../../change/tree.ts';
import { guardsOf, handlerOf } from '../../frameworks/routes.ts';
import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { bindingOf } from '../../semantic/bindings.ts';
import { calleeOf, parametersOf } from '../../semantic/functions.ts';
import { child, find } from '../../syntax/nodes.ts';
import { codeOf, judged, wordsOf } from '../match.ts';
import { earlierModule, hasWrittenLine, isCallWritten, moduleTool } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { isAccessControl } from './access.ts';
import {
  type Endpoint,
  type Guard,
  checksIn,
  endpointsIn,
  has,
  isOpen,
  middlewareGuard,
  readsCaller,
} from './endpoints.ts';
import { type Gap, accessGuards, changesData, gapOf, idsOf, knowsCaller } from './guard-gaps.ts';
import { commonest, departure } from './habit.ts';

const ROUTE_CALL = /^(Map)?(get|post|put|patch|delete|all|any|route|handle(Func)?|(re_)?path)$/i;

/** It may check in another way: in a function that it calls, or by handing the user on, as a scoped query does. */
function checksOtherwise(handler: Node, { isInBody }: Guard): boolean {
  const body = child(handler, 'body');
  const delegates = (node: Node): boolean => {
    const callee = node.kind === 'call' ? calleeOf(node) : undefined;
    return !!callee && (checksIn(callee).length > 0 || (isInBody && readsCaller(callee)));
  };
  const mayCheck = (node: Node): boolean => node.kind === 'call' && isAccessControl(node.name ?? '');

  return !!find(body, delegates) || (isInBody && (readsCaller(handler) || !!find(body, mayCheck)));
}

function isGuardedElsewhere(endpoint: Endpoint, lacked: Guard): boolean {
  const { route } = endpoint;
  const handler = endpoint.handler ?? (route && handlerOf(route)?.node);
  if (!handler) return false;
  if (checksOtherwise(handler, lacked)) return true;
  if (!endpoint.handler && route) {
    const guards = [...guardsOf(route).map(middlewareGuard), ...checksIn(handler)];
    return guards.some(({ name, controlsAccess }) => controlsAccess && !has(endpoint, name));
  }
  // A function that the file calls is a helper, whose caller checks.
  const isHelper = !route && !!bindingOf(handler)?.references.some(({ role }) => role === 'callee');
  // In axum and FastAPI, a parameter's type can be the guard.
  const extracts = (it: Node): boolean => it.name !== 'request' && isAccessControl(child(it, 'type')?.value ?? '');
  return isHelper || parametersOf(handler).some(extracts);
}

/** It lacked the guard before the change too, or else `dropped-permission-check` reports that it lost it. */
function isKnown({ module, name }: Endpoint, guard: Guard): boolean {
  const earlier = earlierModule(module);
  const old = earlier && endpointsIn(earlier).find((endpoint) => endpoint.name === name);
  return !!old && (guard.controlsAccess || !has(old, guard.name));
}

/** It only reads, and stands beside an open route, or it takes no id, and its file is about logging in. */
function isAmongOpen(endpoint: Endpoint, all: Endpoint[], guard: Guard): boolean {
  if (/\b(auth|login)\b/.test(wordsOf(baseNameOf(endpoint.module.path))) && idsOf(endpoint).length === 0) return true;
  // A page loads its settings before anybody has signed in.
  if (/^GET .*\/config$/.test(endpoint.name) && !/admin/i.test(guard.name + endpoint.name)) return true;
  const at = all.indexOf(endpoint);
  const isBare = (other: Endpoint | undefined): boolean => !!other && !has(other, guard.name) && isOpen(other);
  return endpoint.route?.method === 'GET' && [all[at - 1], all[at + 1]].some(isBare);
}

/** Siblings that differ in their checks, or that check something other than an id, say little of what a route needs. */
function isSure(endpoint: Endpoint, { lacked }: Gap, guard: Guard, isUnanimous: boolean): boolean {
  // A route for the caller's own account needs no administrator.
  if (/admin/i.test(guard.name) && knowsCaller(endpoint) && idsOf(endpoint).length === 0) return false;
  if (!isUnanimous)
    return (
      !!endpoint.route?.method &&
      changesData(endpoint) &&
      !lacked.some(({ isInBody }) => isInBody) &&
      accessGuards(endpoint) === 0
    );
  return !guard.isInBody || changesData(endpoint) || idsOf(endpoint).length > 0;
}

function unguarded(endpoint: Endpoint, all: Endpoint[]): Match[] {
  // Even the strictest guard is not expected of a login.
  const gap = isOpen(endpoint, 'admin') ? undefined : gapOf(endpoint, all);
  if (!gap) return [];
  const name = commonest(gap.lacked.map((guard) => guard.name)) ?? '';
  const example = gap.habit.followers.find((sibling) => has(sibling, name));
  const guard = example?.guards.find((it) => it.name === name);
  if (!example || !guard || isOpen(endpoint, codeOf(guard.node)) || isGuardedElsewhere(endpoint, guard)) return [];
  if (isKnown(endpoint, guard) || isAmongOpen(endpoint, all, guard)) return [];
  const isUnanimous = gap.habit.followers.every((sibling) => has(sibling, name));
  const match = departure(
    endpoint,
    gap.habit,
    { module: example.module, node: guard.node },
    {
      route: endpoint.name,
      siblings: `${endpoint.route ? 'routes' : 'handlers'} ${gap.siblings}`,
      guard: isUnanimous ? `\`${name}\`` : `a check such as \`${name}\``,
    },
  );
  const question = `Can a caller who should not be allowed to use \`${endpoint.name}\` reach it?`;
  return [{ ...match, ...judged(isSure(endpoint, gap, guard, isUnanimous), question) }];
}

/** Only a new function, or a call that is named like a route's, can declare one. */
function mayDeclareRoute(module: Module): boolean {
  return (
    module.program.all('function').some(({ line }) => hasWrittenLine(module, line)) ||
    module.program.all('call').some((node) => ROUTE_CALL.test(node.name ?? '') && isCallWritten({ module, node }))
  );
}

export const missingGuard = moduleTool(
  'missing-guard',
  'A route lacks the middleware, decorator or check that the routes beside it have.',
  (module) => {
    const all = mayDeclareRoute(module) ? endpointsIn(module) : [];
    return all.flatMap((endpoint) => (hasWrittenLine(module, endpoint.line) ? unguarded(endpoint, all) : []));
  },
);
