import type { Edit } from '../../compare/edit.ts';
import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { bindingOf, isLocal, isThis, parameterOf } from '../../semantic/bindings.ts';
import { definitionsAt } from '../../semantic/definitions.ts';
import { dominates } from '../../semantic/dominance.ts';
import { argumentsOf, holderOf, isPlace, methodCalledOn, rootOf, withWrappers } from '../../semantic/expressions.ts';
import { keyOf } from '../../semantic/keys.ts';
import { findAfter, followPaths, liesBetween, reaches } from '../../semantic/paths.ts';
import { cleanupAround, isStatement, neighbourOf, statementOf, statementsOf } from '../../semantic/statements.ts';
import { MOST_USES, nodesOf, occurrencesOf, routineOf, usesAfter, writes } from '../../semantic/uses.ts';
import { child, children, contains, find } from '../../syntax/nodes.ts';
import { capture, judged, quote, wordOf } from '../match.ts';
import { cleansUpAfter, isLock, isRelease, isUnlock, resourceOf } from '../shared/resources.ts';
import type { Match } from '../tool.ts';
import { editTool, removalOf } from './edit-tool.ts';
import {
  changedElsewhere,
  hasMovedInside,
  hasVanished,
  isAddedElsewhere,
  isOwnCall,
  newOperations,
} from './replacement.ts';

/** Past this many releases of one value in a function, its paths are not followed. */
const MOST_RELEASES = 32;

const releasesIn = memo((routine: Node) =>
  groupBy(nodesOf(routine).filter(isRelease), (call) => keyOf(resourceOf(call))),
);
/** Those that are new, or that moved into a `defer` or a `finally`. */
const addedReleases = memo((edit: Edit) => {
  const isAdded = (call: Node): boolean => {
    const old = edit.counterpart(call);
    return !old || (!!cleanupAround(call) && !cleanupAround(old));
  };
  return [...releasesIn(edit.after).values()].flat().filter(isAdded).slice(0, MOST_RELEASES);
});
const losesLock = memo((edit: Edit) => edit.removed.some(isLock));

function releasesOf(resource: Node | undefined): Node[] {
  return (resource && releasesIn(routineOf(resource)).get(keyOf(resource))) ?? [];
}

/** `with`, `using` or try-with-resources releases it. */
function isManaged(use: Node): boolean {
  const statement = statementOf(use);
  const heads = statement.kind === 'with' || statement.kind === 'try' ? children(statement, 'init') : [];
  return statement.modifiers.includes('using') || heads.some((head) => contains(head, use));
}

/** New code is given the value, and may release it. */
function isHandedOn(edit: Edit, use: Node): boolean {
  const holder = methodCalledOn(use) ?? use.parent;
  return !!holder && !edit.isKept(holder) && /^(call|assign|return|pair)$/.test(holder.kind);
}

/** A variable holds a part of the value, and new code is given that variable. */
function isPartHandedOn(edit: Edit, use: Node): boolean {
  const part = use.role === 'object' ? use.parent : undefined;
  const variable = part && holderOf(part.parent?.op === '&' ? part.parent : part);
  return !!variable && usesAfter(variable, use).some((other) => other.role === 'argument' && isHandedOn(edit, other));
}

/** A release that stays lay on the same path, so this one was a second. */
function wasDoubled(edit: Edit, call: Node, resource: Node): boolean {
  const retakes = (node: Node): boolean =>
    isLock(node) || (writes(node, resource) && child(node, 'value')?.kind !== 'null');
  return releasesOf(resource).some((other) => {
    if (other.name !== call.name || !edit.isKept(other)) return false;
    const [first, second] = other.start < call.start ? [other, call] : [call, other];
    const alwaysFollows = (): boolean =>
      followPaths(call, { passes: (node) => node !== other }) === 'stopped' && reaches(call, other);
    return (
      (cleansUpAfter(other, call) || dominates(first, second) || alwaysFollows()) &&
      !liesBetween(first, second, retakes)
    );
  });
}

/** The branch that held the release did nothing else, or some of what else it did is still there. */
function isPathKept(edit: Edit, call: Node): boolean {
  const statement = statementOf(call);
  const rest = (statement.role ? [] : statementsOf(statement.parent)).filter(
    (other) => !isRelease(child(other, 'value') ?? other) && child(other, 'value')?.kind !== 'null',
  );
  return rest.length === 0 || rest.some((other) => edit.isKept(other) || other.kind === 'if');
}

function removedRelease(edit: Edit, call: Node, resource: Node): Match[] {
  const root = rootOf(resource);
  const isLocalValue = isLocal(bindingOf(root)) && !isThis(root);
  const uses = edit.inHead(isLocalValue ? root : resource).slice(0, MOST_USES);
  const isRetired =
    (isLocalValue && uses.length === 0 && !parameterOf(root)) ||
    [resource, ...argumentsOf(call).slice(-1)].some((node) => isPlace(node) && hasVanished(edit, node));
  const isReplaced = addedReleases(edit).some(
    (other) => other.name === call.name || find(other, (node) => edit.keyOf(node) === edit.keyOf(root)),
  );
  if (
    isRetired ||
    isReplaced ||
    hasMovedInside(edit, wordOf(call)) ||
    uses.some(isManaged) ||
    wasDoubled(edit, call, resource) ||
    (isUnlock(call) && losesLock(edit))
  )
    return [];

  const sure =
    addedReleases(edit).length === 0 &&
    !isAddedElsewhere(edit, wordOf(call)) &&
    !uses.some((use) => isHandedOn(edit, use) || isPartHandedOn(edit, use)) &&
    (!isLocalValue || definitionsAt(root).every(({ node }) => node.kind !== 'assign' || edit.isKept(node))) &&
    (isLocalValue || !newOperations(edit).some(isOwnCall)) &&
    // A field that is set in another way may no longer need it.
    ((uses.length > 0 && resource.kind !== 'member') ||
      changedElsewhere(edit, 'removed', wordOf(resource)).length === 0) &&
    isPathKept(edit, call);
  const captures = capture({ resource, release: call });
  const question = `Without \`${captures.release}\`, is \`${captures.resource}\` left unreleased?`;
  return [removalOf(edit, call, { captures, ...judged(sure, question) })];
}

/** Code that can throw or return runs under the resource before this release. */
function canBeSkipped(release: Node): boolean {
  const resource = resourceOf(release) ?? release;
  const hasExceptions = traitsOf(release).exceptions;
  const mayLeave = (node: Node): boolean =>
    node.kind === 'return' || node.kind === 'throw' || (hasExceptions && node.kind === 'call');
  for (
    let before = neighbourOf(statementOf(release), -1), count = 0;
    before && count < MOST_USES;
    before = neighbourOf(before, -1), count++
  ) {
    if (isLock(before) || [resource, rootOf(resource)].some((value) => writes(before as Node, value))) return false;
    // In Go, the test of an error that follows an `open` leaves with nothing to release.
    const opening = neighbourOf(before, -1);
    if (find(before, mayLeave) && (hasExceptions || !opening || !writes(opening, rootOf(resource)))) return true;
  }
  return false;
}

/** The release is still there, but a path that used to pass it no longer does. */
function bypassedRelease(edit: Edit, call: Node, kept: Node, resource: Node): Match[] {
  const others = releasesOf(resourceOf(kept));
  if (cleanupAround(kept) || others.some((other) => cleansUpAfter(other, kept))) return [];
  const captures = capture({ resource, release: call });
  const cleanup = cleanupAround(call);
  if (cleanup) {
    const question = `Can the code before \`${captures.release}\` throw or return early, and so skip it?`;
    const sure = canBeSkipped(kept) && others.length <= releasesOf(resource).length;
    return [removalOf(edit, cleanup, { captures, ...judged(sure, question) }, kept)];
  }
  const nowSkips = (exit: Node): boolean => {
    const moved =
      (exit.kind === 'return' || exit.kind === 'throw') && dominates(call, exit) ? edit.counterpart(exit) : undefined;
    return !!moved && moved.end < kept.start && !others.some((other) => reaches(other, moved));
  };
  const exit = edit.counterpart(findAfter(call, nowSkips));
  return exit ? [removalOf(edit, call, { captures, certainty: 'likely' }, exit)] : [];
}

/** `with`, `using` or try-with-resources became a plain assignment. */
function unmanaged(edit: Edit, head: Node): Match[] {
  const kept = edit.counterpart(child(head, 'value') ?? head);
  const resource = kept && holderOf(kept);
  if (!resource || releasesOf(resource).length > 0 || occurrencesOf(resource).some(isManaged)) return [];
  const captures = capture({ resource, release: quote(head.parent ?? head, 40) });
  const sure = isLocal(bindingOf(resource)) && !usesAfter(resource, kept).some((use) => isHandedOn(edit, use));
  return [removalOf(edit, head, { captures, ...judged(sure, `Is \`${captures.resource}\` left open?`) }, kept)];
}

function lostRelease(edit: Edit, call: Node): Match[] {
  const resource = resourceOf(call);
  const kept = edit.counterpart(call);
  if (!resource || !isPlace(resource)) return [];
  if (kept) return bypassedRelease(edit, call, kept, resource);
  return isStatement(withWrappers(call)) || call.parent?.kind === 'defer' ? removedRelease(edit, call, resource) : [];
}

export const droppedRelease = editTool(
  'dropped-release',
  'A close, free or unlock was removed, or can now be skipped.',
  (edit) => {
    const calls = [...releasesIn(edit.before).values()].filter((group) => group.length <= MOST_RELEASES).flat();
    const heads = edit.removed.flatMap((node) =>
      node.kind === 'with' || node.kind === 'try' ? children(node, 'init') : [],
    );
    return [...calls.flatMap((call) => lostRelease(edit, call)), ...heads.flatMap((head) => unmanaged(edit, head))];
  },
);
