import { nearestFirst } from '../../change/tree.ts';
import { isAccessControl, isUsuallyOpen, marksAsOpen } from './access.ts';
import { guardsOf, handlerOf } from '../../frameworks/routes.ts';
import { memo } from '../../core/memo.ts';
import type { Node } from '../../languages/program.ts';
import { type Module, siblingsOf } from '../../project/index.ts';
import { bindingOf, classOf } from '../../semantic/bindings.ts';
import { calleeOf, parametersOf } from '../../semantic/functions.ts';
import { child, find, textOf } from '../../syntax/nodes.ts';
import { codeOf, wordsOf } from '../match.ts';
import { hasWrittenLine, isCallWritten, moduleTool } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { type Endpoint, type Guard, checksIn, endpointsIn, isIdentity, middlewareGuard } from './endpoints.ts';
import { type Habit, commonest, departure, habitAmong, nearest } from './habit.ts';

/** How many siblings must have a guard: one that is known to control access, any other, and one in other files. */
const LEAST = { access: 2, unknown: 3, elsewhere: 5 };
const MOST_FILES = 6;
const ROUTE_CALL = /^(Map)?(get|post|put|patch|delete|all|any|route|handle(Func)?|(re_)?path)$/i;

const READING = /^(get|read|show|list|index|view|search|find|fetch)\b/;

interface Gap {
  habit: Habit<Endpoint>;
  /** The siblings' guards that the endpoint lacks. */
  lacked: Guard[];
  siblings: string;
}

function has({ guards }: Endpoint, name: string): boolean {
  return guards.some((guard) => guard.name === name);
}

function onlyReads({ route, name, guards }: Endpoint): boolean {
  if (route?.method) return route.method === 'GET';
  return READING.test(wordsOf(name.split('#').at(-1))) || guards.some((it) => /^require_(GET|safe)$/.test(it.name));
}

function changesData({ route }: Endpoint): boolean {
  return /POST|PUT|PATCH|DELETE/.test(route?.method ?? '');
}

function folderOf({ route }: Endpoint): string | undefined {
  return route?.path?.match(/^(\/api)?(\/v\d+)?\/[\w-]+(?=\/)/)?.[0];
}

/** The sets of siblings that may share a habit, the widest first, each with how a message speaks of it. */
function circlesOf(endpoint: Endpoint, siblings: Endpoint[]): [string, Endpoint[]][] {
  const folder = folderOf(endpoint);

  const ids = endpoint.parameters.filter((name) => /(^|_|\$)(id|slug|uuid)$|[a-z]I[dD]$/.test(name));
  const circles: [string, Endpoint[]][] = [
    ['here', siblings],
    [`under ${folder}`, folder ? siblings.filter((other) => folderOf(other) === folder) : []],
    ['here that change data', changesData(endpoint) ? siblings.filter(changesData) : []],
    ...ids.map((id): [string, Endpoint[]] => [
      `here that take \`${id}\``,
      siblings.filter(({ parameters }) => parameters.includes(id)),
    ]),
  ];
  // Where only changes are guarded, reading is open on purpose.
  return circles.filter(([, circle]) => !onlyReads(endpoint) || circle.filter(onlyReads).length >= LEAST.access);
}

/** The siblings each control access in a way that the endpoint does not, and it has no way of its own. */
function accessGap(endpoint: Endpoint, siblings: Endpoint[], least: number): Omit<Gap, 'siblings'> | undefined {
  const isShared = ({ name }: Guard): boolean => 2 * siblings.filter((it) => has(it, name)).length > siblings.length;
  if (endpoint.guards.some((guard) => guard.controlsAccess && !isShared(guard))) return undefined;
  // A handler that checks anything in its body has been thought about.
  const checksInBody = endpoint.guards.some(({ isInBody }) => isInBody);
  const lackedFrom = ({ guards }: Endpoint): Guard[] =>
    guards.filter((guard) => guard.controlsAccess && !has(endpoint, guard.name) && !(guard.isInBody && checksInBody));
  const habit = habitAmong(siblings, (sibling) => lackedFrom(sibling).length > 0, least);
  // Where one route is open already, only a route that changes data is worth a question.
  if (!habit || (habit.followers.length < siblings.length && !changesData(endpoint))) return undefined;
  return { habit, lacked: habit.followers.flatMap(lackedFrom) };
}

/** Middleware of the project's own that every sibling has, written alike, with nothing in its place. */
function middlewareGap(endpoint: Endpoint, siblings: Endpoint[]): Omit<Gap, 'siblings'> | undefined {
  if (siblings.length < LEAST.unknown || endpoint.guards.some(({ name }) => !siblings.some((it) => has(it, name))))
    return undefined;
  const isEverywhere = ({ name, node, isInBody }: Guard): boolean =>
    !isInBody &&
    !has(endpoint, name) &&
    mayGuard(node) &&
    siblings.every(({ guards }) => guards.some((guard) => codeOf(guard.node) === codeOf(node)));
  const guard = siblings[0]?.guards.find(isEverywhere);
  return guard && { habit: { followers: siblings, total: siblings.length + 1 }, lacked: [guard] };
}

/** Annotations of compiled languages mostly describe a route, and an inline function cannot be named. */
function mayGuard({ kind, program }: Node): boolean {
  return kind !== 'function' && kind !== 'type' && (kind !== 'annotation' || program.language === 'python');
}

/** It may check in another way: in a function that it calls, or by handing the user on, as a scoped query does. */
function checksOtherwise(handler: Node, { lacked }: Gap): boolean {
  const body = child(handler, 'body');
  const delegates = (node: Node): boolean => {
    const callee = node.kind === 'call' ? calleeOf(node) : undefined;
    return callee ? checksIn(callee).length > 0 : node.kind === 'call' && isAccessControl(node.name ?? '');
  };
  const isRead = (node: Node): boolean => isIdentity(node) && node.parent?.role !== 'target' && node.role !== 'target';
  return !!find(body, delegates) || (lacked.some(({ isInBody }) => isInBody) && !!find(body, isRead));
}

function isGuardedElsewhere(endpoint: Endpoint, gap: Gap): boolean {
  const { route } = endpoint;
  const handler = endpoint.handler ?? (route && handlerOf(route)?.node);
  if (!handler) return false;
  if (checksOtherwise(handler, gap)) return true;
  if (!endpoint.handler && route) {
    const guards = [...guardsOf(route).map(middlewareGuard), ...checksIn(handler)];
    return guards.some(({ name, controlsAccess }) => controlsAccess && !has(endpoint, name));
  }
  // A function that the file calls is a helper, whose caller checks.
  const isHelper = !route && !!bindingOf(handler)?.references.some(({ role }) => role === 'callee');
  return isHelper || parametersOf(handler).some((it) => isAccessControl(child(it, 'type')?.value ?? ''));
}

/** The routes of the files around one that has no guard at all. Next.js keeps each in a folder of its own. */
function routesNearby({ module, route }: Endpoint): Endpoint[] {
  const { project, path } = module;
  const name = path.slice(path.lastIndexOf('/'));
  const sameName = (): string[] => project.tree.paths.filter((other) => other !== path && other.endsWith(name));
  const modules: Module[] = route?.model.named
    ? nearestFirst(sameName(), path)
        .slice(0, MOST_FILES)
        .flatMap((other) => project.module(other) ?? [])
    : siblingsOf(module, MOST_FILES);
  const routed = modules.map((other) => endpointsIn(other).filter((it) => it.route && !isOpen(it)));
  return routed.filter(({ length }) => length > 0).length >= 3 ? routed.flat() : [];
}

/** The comment above it says that it is open, or a filter of its class names it as an exception. */
function isDeclaredOpen({ module, line, handler, guards }: Endpoint): boolean {
  const comments = module.program.comments.filter(({ endLine }) => endLine === line - 1 || endLine === line);
  const filters = child(handler && classOf(handler), 'body')?.children.filter(({ kind }) => kind === 'call') ?? [];
  const exceptions = filters.map(codeOf).flatMap((code) => /(?:^skip_|except:).*/s.exec(code)?.[0].split(/\W+/) ?? []);
  return (
    exceptions.includes(handler?.name ?? '#') ||
    [...guards.map(({ name }) => name), ...comments.map((it) => textOf(module.program, it))].some(marksAsOpen)
  );
}

const isOpen = memo(
  (endpoint: Endpoint): boolean =>
    isUsuallyOpen(`${endpoint.name} ${(endpoint.handler ?? endpoint.route?.handler)?.name ?? ''}`) ||
    isDeclaredOpen(endpoint),
);

function strength({ guards }: Endpoint): number {
  return guards.filter(({ controlsAccess }) => controlsAccess).length;
}

function siblingsIn(all: Endpoint[], endpoint: Endpoint): Endpoint[] {
  const group = nearest(all, endpoint).filter((other) => other.group === endpoint.group);
  const isNew = ({ module, line }: Endpoint): boolean => hasWrittenLine(module, line);
  const hasOld = !group.every(isNew);
  // Two new routes that lack the same guard do not excuse each other.
  return group.filter((other) => strength(other) > strength(endpoint) || !(isOpen(other) || (hasOld && isNew(other))));
}

function gapOf(endpoint: Endpoint, all: Endpoint[]): Gap | undefined {
  const siblings = siblingsIn(all, endpoint);
  for (const [words, circle] of circlesOf(endpoint, siblings)) {
    const gap = accessGap(endpoint, circle, LEAST.access) ?? (words === 'here' && middlewareGap(endpoint, circle));
    if (gap) return { ...gap, siblings: words };
  }
  const isFileGuarded = all.some((other) => strength(other) > 0);
  if (isFileGuarded || !endpoint.route || isUsuallyOpen(endpoint.module.path.split('/').at(-1) ?? '')) return undefined;
  // One finding stands for the file.
  const isFirst = all.find((other) => other.route && !isOpen(other)) === endpoint;
  const gap = isFirst && accessGap(endpoint, routesNearby(endpoint), LEAST.elsewhere);
  return gap ? { ...gap, siblings: 'in the files around it' } : undefined;
}

function unguarded(endpoint: Endpoint, all: Endpoint[]): Match[] {
  const gap = isOpen(endpoint) ? undefined : gapOf(endpoint, all);
  if (!gap || isGuardedElsewhere(endpoint, gap)) return [];
  const name = commonest(gap.lacked.map((guard) => guard.name)) ?? '';
  const example = gap.habit.followers.find((sibling) => has(sibling, name));
  const guard = example?.guards.find((it) => it.name === name);
  if (!example || !guard) return [];
  const isUnanimous = gap.habit.followers.every((sibling) => has(sibling, name));
  return [
    departure(
      endpoint,
      gap.habit,
      { module: example.module, node: guard.node },
      {
        route: endpoint.name,
        siblings: `${endpoint.route ? 'routes' : 'handlers'} ${gap.siblings}`,
        guard: isUnanimous ? `\`${name}\`` : `a check such as \`${name}\``,
      },
    ),
  ];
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
