import { baseNameOf, nearestFirst } from '../../change/tree.ts';
import type { Node } from '../../languages/program.ts';
import { type Module, siblingsOf } from '../../project/index.ts';
import { codeOf, wordsOf } from '../match.ts';
import { hasWrittenLine } from '../project/change.ts';
import { isUsuallyOpen } from './access.ts';
import { type Endpoint, type Guard, endpointsIn, has, isOpen } from './endpoints.ts';
import { type Habit, habitAmong, nearest } from './habit.ts';

/** How many siblings must have a guard: one that is known to control access, any other, and one in other files. */
const LEAST = { access: 2, unknown: 3, elsewhere: 5 };
const MOST_FILES = 6;
const READING = /^(get|read|show|list|index|view|search|find|fetch)\b/;

/** What an endpoint lacks beside its siblings. */
export interface Gap {
  habit: Habit<Endpoint>;
  /** The siblings' guards that the endpoint lacks. */
  lacked: Guard[];
  /** Which siblings, in the words of a message. */
  siblings: string;
}

function onlyReads({ route, name, guards }: Endpoint): boolean {
  if (route?.method) return route.method === 'GET';
  return READING.test(wordsOf(name.split('#').at(-1))) || guards.some((it) => /^require_(GET|safe)$/.test(it.name));
}

function changesData({ route }: Endpoint): boolean {
  return /POST|PUT|PATCH|DELETE/.test(route?.method ?? '');
}

/** `/api/admin` of `/api/admin/users`. */
function sectionOf({ route }: Endpoint): string | undefined {
  return route?.path?.match(/^(\/api)?(\/v\d+)?\/[\w-]+(?=\/)/)?.[0];
}

/** The sets of siblings that may share a habit, the widest first, each with how a message speaks of it. */
function siblingSets(endpoint: Endpoint, siblings: Endpoint[]): [string, Endpoint[]][] {
  const section = sectionOf(endpoint);

  const ids = endpoint.parameters.filter((name) => /(^|_|\$)(id|slug|uuid)$|[a-z]I[dD]$/.test(name));
  const sets: [string, Endpoint[]][] = [
    ['here', siblings],
    [`under ${section}`, section ? siblings.filter((other) => sectionOf(other) === section) : []],
    ['here that change data', changesData(endpoint) ? siblings.filter(changesData) : []],
    ...ids.map((id): [string, Endpoint[]] => [
      `here that take \`${id}\``,
      siblings.filter(({ parameters }) => parameters.includes(id)),
    ]),
  ];
  // Where only changes are guarded, reading is open on purpose.
  return sets.filter(([, set]) => !onlyReads(endpoint) || set.some(onlyReads));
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
  const lacked = habit.followers.flatMap(lackedFrom);
  // Handlers that read often leave the check to their query, so one that checks is no habit.
  const isRare = onlyReads(endpoint) && habit.followers.filter(onlyReads).length < LEAST.access;
  return isRare && lacked.every(({ isInBody }) => isInBody) ? undefined : { habit, lacked };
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

/** The routes of the files around one that has no guard at all. Next.js keeps each in a folder of its own. */
function routesNearby({ module, route }: Endpoint): Endpoint[] {
  const { project, path } = module;
  const sameName = (): string[] => project.tree.named(baseNameOf(path)).filter((other) => other !== path);
  const modules: Module[] = route?.model.named
    ? nearestFirst(sameName(), path)
        .slice(0, MOST_FILES)
        .flatMap((other) => project.module(other) ?? [])
    : siblingsOf(module, MOST_FILES);
  const routed = modules.map((other) => endpointsIn(other).filter((it) => it.route && !isOpen(it)));
  return routed.filter(({ length }) => length > 0).length >= 3 ? routed.flat() : [];
}

function accessGuards({ guards }: Endpoint): number {
  return guards.filter(({ controlsAccess }) => controlsAccess).length;
}

function siblingsIn(all: Endpoint[], endpoint: Endpoint): Endpoint[] {
  const group = nearest(all, endpoint).filter((other) => other.group === endpoint.group);
  const isNew = ({ module, line }: Endpoint): boolean => hasWrittenLine(module, line);
  const hasOld = !group.every(isNew);
  // Two new routes that lack the same guard do not excuse each other.
  return group.filter(
    (other) => accessGuards(other) > accessGuards(endpoint) || !(isOpen(other) || (hasOld && isNew(other))),
  );
}

export function gapOf(endpoint: Endpoint, all: Endpoint[]): Gap | undefined {
  const siblings = siblingsIn(all, endpoint);
  for (const [words, set] of siblingSets(endpoint, siblings)) {
    const gap = accessGap(endpoint, set, LEAST.access) ?? (words === 'here' && middlewareGap(endpoint, set));
    if (gap) return { ...gap, siblings: words };
  }
  const isFileGuarded = all.some((other) => accessGuards(other) > 0);
  if (isFileGuarded || !endpoint.route || isUsuallyOpen(baseNameOf(endpoint.module.path))) return undefined;
  // One finding stands for the file.
  const isFirst = all.find((other) => other.route && !isOpen(other)) === endpoint;
  const gap = isFirst && accessGap(endpoint, routesNearby(endpoint), LEAST.elsewhere);
  return gap ? { ...gap, siblings: 'in the files around it' } : undefined;
}
