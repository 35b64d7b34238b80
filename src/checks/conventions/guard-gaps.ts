import { baseNameOf, nearestFirst } from '../../change/tree.ts';
import { memo } from '../../core/memo.ts';
import type { Node } from '../../languages/program.ts';
import { type Module, siblingsOf } from '../../project/index.ts';
import { codeOf, wordsOf } from '../match.ts';
import { hasWrittenLine } from '../project/change.ts';
import { isUsuallyOpen, mayControlAccess } from './access.ts';
import { type Endpoint, type Guard, endpointsIn, has, isOpen, readsCaller } from './endpoints.ts';
import { type Habit, nearest } from './habit.ts';

/** How many siblings must have a guard: one that is known to control access, any other, and one in other files. */
const LEAST = { access: 2, unknown: 3, elsewhere: 5 };
const LEAST_FILES = 3;
const MOST_FILES = 6;
const CHANGING =
  /^(create|store|add|save|update|edit|change|set|move|delete|destroy|remove|purge|archive|approve|publish|enable|disable|toggle|cancel|upload)\b/;
const SETS_UP_PAGE = /locale|language|time_?zone|breadcrumb|layout/i;
const READING = /^(get|read|show|list|index|view|search|find|fetch)\b/;

/** What an endpoint lacks beside its siblings. */
export interface Gap {
  habit: Habit<Endpoint>;
  /** The siblings' guards that the endpoint lacks. */
  lacked: Guard[];
  /** Which siblings, in the words of a message. */
  siblings: string;
}

/** A POST can be a question with a long argument. */
function asksByPost({ route, handler }: Endpoint): boolean {
  return route?.method === 'POST' && READING.test(wordsOf(handler?.name));
}

function onlyReads(endpoint: Endpoint): boolean {
  const { route, name, guards } = endpoint;
  if (route?.method) return route.method === 'GET' || asksByPost(endpoint);
  return READING.test(wordsOf(name.split('#').at(-1))) || guards.some((it) => /^require_(GET|safe)$/.test(it.name));
}

export function changesData(endpoint: Endpoint): boolean {
  const { route, name } = endpoint;
  if (route?.method) return /POST|PUT|PATCH|DELETE/.test(route.method) && !asksByPost(endpoint);
  return CHANGING.test(wordsOf(name.split('#').at(-1)));
}

export function knowsCaller({ handler }: Endpoint): boolean {
  return !!handler && readsCaller(handler);
}

/** `/api/admin` of `/api/admin/users`. */
function sectionOf({ route }: Endpoint): string | undefined {
  return route?.path?.match(/^(\/api)?(\/v\d+)?\/[\w-]+(?=\/)/)?.[0];
}

export function idsOf({ parameters }: Endpoint): string[] {
  return parameters.filter((name) => /(^|_|\$)(id|slug|uuid)$|[a-z]I[dD]$/.test(name));
}

/** The sets of siblings that may share a habit, the widest first, each with how a message speaks of it. */
function siblingSets(endpoint: Endpoint, siblings: Endpoint[]): [string, Endpoint[]][] {
  const section = sectionOf(endpoint);
  const sets: [string, Endpoint[]][] = [
    ['', siblings],
    [`under ${section}`, section ? siblings.filter((other) => sectionOf(other) === section) : []],
    ['that read the user', knowsCaller(endpoint) ? siblings.filter(knowsCaller) : []],
    ['that change data', changesData(endpoint) ? siblings.filter(changesData) : []],
    ...idsOf(endpoint).map((id): [string, Endpoint[]] => [
      `that take \`${id}\``,
      siblings.filter(({ parameters }) => parameters.includes(id)),
    ]),
  ];
  // Where only changes are guarded, reading is open on purpose.
  return sets.filter(([, set]) => !onlyReads(endpoint) || set.some(onlyReads));
}

/** The siblings each control access in a way that the endpoint does not, and it has no way of its own. */
function accessGap(endpoint: Endpoint, siblings: Endpoint[], least: number): Omit<Gap, 'siblings'> | undefined {
  const isShared = ({ name }: Guard): boolean => 2 * siblings.filter((it) => has(it, name)).length > siblings.length;
  if (endpoint.guards.some((it) => (it.controlsAccess || mayControlAccess(it.name)) && !isShared(it))) return undefined;
  // A handler that checks anything in its body has been thought about.
  const checksInBody = endpoint.guards.some(({ isInBody }) => isInBody);
  const lackedFrom = ({ guards }: Endpoint): Guard[] =>
    guards.filter((guard) => guard.controlsAccess && !has(endpoint, guard.name) && !(guard.isInBody && checksInBody));
  const followers = siblings.filter((sibling) => lackedFrom(sibling).length > 0);
  const lacked = followers.flatMap(lackedFrom);
  const isBare = accessGuards(endpoint) === 0;
  // A sibling that reads the user may leave the check to its query.
  const open = siblings.filter((sibling) => !followers.includes(sibling) && !(isBare && knowsCaller(sibling)));
  if (followers.length < Math.max(least, siblings.length / 2) || open.length > 0) return undefined;
  // Two siblings show a habit only to a route that changes data, and that is bare or lacks their check of an id.
  const isInBody = lacked.every((guard) => guard.isInBody);
  const isNeeded = changesData(endpoint)
    ? isBare || isInBody
    : isInBody && idsOf(endpoint).length > 0 && !onlyReads(endpoint);
  if (followers.length < LEAST.unknown && !isNeeded) return undefined;
  // Reading often needs less than changing does, so one reader with a further check is no habit.
  const isRare = onlyReads(endpoint) && followers.filter(onlyReads).length < LEAST.access;
  if (isRare && (!isBare || lacked.some((guard) => guard.isInBody))) return undefined;
  return { habit: { followers, total: siblings.length + 1 }, lacked };
}

/** Middleware of the project's own that every sibling has, written alike, with nothing in its place. */
function middlewareGap(endpoint: Endpoint, siblings: Endpoint[]): Gap | undefined {
  if (siblings.length < LEAST.unknown || endpoint.guards.some(({ name }) => !siblings.some((it) => has(it, name))))
    return undefined;
  const isEverywhere = ({ name, node, controlsAccess }: Guard): boolean =>
    !controlsAccess &&
    !has(endpoint, name) &&
    !SETS_UP_PAGE.test(name) &&
    mayGuard(node) &&
    siblings.every(({ guards }) => guards.some((guard) => codeOf(guard.node) === codeOf(node)));
  const guard = siblings[0]?.guards.find(isEverywhere);
  return guard && { habit: { followers: siblings, total: siblings.length + 1 }, lacked: [guard], siblings: 'here' };
}

/** Annotations of compiled languages mostly describe a route, and an inline function cannot be named. */
function mayGuard({ kind, program }: Node): boolean {
  return kind !== 'function' && kind !== 'type' && (kind !== 'annotation' || program.language === 'python');
}

/** The endpoints of the nearest files of the same name, such as `route.ts` or `views.py`, or else of the same folder. */
function routesNearby({ module }: Endpoint): Endpoint[] {
  const { project, path } = module;
  const namesakes = project.tree.named(baseNameOf(path)).filter((other) => other !== path);
  const modules: Module[] =
    namesakes.length >= LEAST_FILES
      ? nearestFirst(namesakes, path)
          .slice(0, MOST_FILES)
          .flatMap((other) => project.module(other) ?? [])
      : siblingsOf(module, MOST_FILES);
  const files = modules
    .map((other) => endpointsIn(other).filter((it) => !isOpen(it)))
    .filter(({ length }) => length > 0);
  // Where another file has no guard either, the guards are likely to be where the routers are mounted.
  return files.length >= LEAST_FILES && files.every((file) => file.some(accessGuards)) ? files.flat() : [];
}

export function accessGuards({ guards }: Endpoint): number {
  return guards.filter(({ controlsAccess }) => controlsAccess).length;
}

const guardsNothing = memo(
  (all: Endpoint[]): boolean =>
    !all.some(({ guards }) => guards.some((it) => it.controlsAccess || mayControlAccess(it.name))),
);

function siblingsIn(all: Endpoint[], endpoint: Endpoint): Endpoint[] {
  const group = nearest(all, endpoint).filter((other) => other.group === endpoint.group);
  const isNew = ({ module, line }: Endpoint): boolean => hasWrittenLine(module, line);
  const hasOld = !group.every(isNew);
  // Two new routes that lack the same guard do not excuse each other.
  return group.filter(
    (other) => accessGuards(other) > accessGuards(endpoint) || !(isOpen(other) || (hasOld && isNew(other))),
  );
}

function gapAmong(endpoint: Endpoint, siblings: Endpoint[], least: number, where = 'here'): Gap | undefined {
  for (const [words, set] of siblingSets(endpoint, siblings)) {
    const gap = accessGap(endpoint, set, least);
    if (gap) return { ...gap, siblings: `${where} ${words}`.trim() };
  }
  return undefined;
}

export function gapOf(endpoint: Endpoint, all: Endpoint[]): Gap | undefined {
  const siblings = siblingsIn(all, endpoint);
  const inFile = gapAmong(endpoint, siblings, LEAST.access) ?? middlewareGap(endpoint, siblings);
  if (inFile || accessGuards(endpoint) > 0 || isUsuallyOpen(baseNameOf(endpoint.module.path))) return inFile;
  // A file that guards nothing gets one finding. One with few routes says too little itself.
  const looksFurther = guardsNothing(all)
    ? all.find((other) => !isOpen(other)) === endpoint
    : siblings.length < LEAST.unknown && changesData(endpoint);
  const gap = looksFurther ? gapAmong(endpoint, routesNearby(endpoint), LEAST.elsewhere, 'nearby') : undefined;
  // The pages of administrators often share a folder with those of all users.
  const isForOthers =
    gap?.lacked.every(({ name, node }) => /admin/i.test(name + codeOf(node))) &&
    !/admin/i.test(endpoint.module.path + endpoint.name);
  return isForOthers ? undefined : gap;
}
