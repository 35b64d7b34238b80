import { groupBy } from '../../core/groups.ts';
import { child, children, contains, enclosing, excerpt } from '../../syntax/nodes.ts';
import type { Node } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import { cleansUpAfter, dominates, isCleanup, isStatement, statementOf, statementsOf } from '../faults/control.ts';
import {
  argumentsOf,
  dressed,
  holderOf,
  isPlace,
  keyOf,
  mentions,
  methodCalledOn,
  rootOf,
  same,
  wordOf,
} from '../faults/expression.ts';
import { capture, judged } from '../match.ts';
import { memo } from '../../core/memo.ts';
import { nodesAfter, nodesBetween, nodesOf } from '../faults/scope.ts';
import { NEARBY, assignmentOf, occurrencesOf, parameterOf, writerOf } from '../faults/variables.ts';
import { isLock, isRelease, isUnlock, resourceOf } from '../faults/vocabulary.ts';
import { type Edit, changedElsewhere, changedLines, editTool, isSlight, lossOf, wordsIn } from './edit.ts';

/** Past this many releases of one value in a function, its paths are not followed. */
const MOST_RELEASES = 32;

const releasesOf = memo((scope: Node) => groupBy(nodesOf(scope).filter(isRelease), (call) => keyOf(resourceOf(call))));

/** `with`, `using` or try-with-resources releases it. */
function isManaged(use: Node): boolean {
  const statement = statementOf(use);
  const heads = statement.kind === 'with' || statement.kind === 'try' ? children(statement, 'init') : [];
  return statement.modifiers.includes('using') || heads.some((head) => contains(head, use));
}

/** New code is given the value, and may release it. */
function isHandedOn(edit: Edit, use: Node): boolean {
  const holder = methodCalledOn(use) ?? use.parent;
  return !!holder && !edit.twins.has(holder) && /^(call|assign|return|pair)$/.test(holder.kind);
}

/** A release that stays lay on the same path, so this one was a second. */
function wasDoubled(edit: Edit, call: Node, resource: Node): boolean {
  const others = releasesOf(edit.older).get(keyOf(resource)) ?? [];
  return others.some((other) => {
    if (other.name !== call.name || !edit.twins.has(other)) return false;
    const [first, second] = other.start < call.start ? [other, call] : [call, other];
    const retakes = (node: Node): boolean =>
      isLock(node) || (same(node, resource) && !!writerOf(node) && child(writerOf(node), 'value')?.kind !== 'null');
    return (cleansUpAfter(other, call) || dominates(first, second)) && !nodesBetween(first, second).some(retakes);
  });
}

/** The branch that held the release did nothing else, or some of what else it did is still there. */
function isPathKept(edit: Edit, call: Node): boolean {
  const statement = statementOf(call);
  const rest = (statement.role ? [] : statementsOf(statement.parent)).filter(
    (other) => !isRelease(child(other, 'value') ?? other) && child(other, 'value')?.kind !== 'null',
  );
  return rest.length === 0 || rest.some((other) => edit.twins.has(other) || other.kind === 'if');
}

const freshReleases = memo((edit: Edit) => edit.fresh.filter(isRelease).slice(0, MOST_RELEASES));
const losesLock = memo((edit: Edit) => edit.gone.some(isLock));

function removedRelease(edit: Edit, call: Node, resource: Node): Match[] {
  const root = rootOf(resource);
  const acquisition = assignmentOf(root);
  const isLocal = root.name !== 'this' && !!(acquisition ?? parameterOf(root));
  const uses = occurrencesOf(isLocal ? root : resource, edit.newer).slice(0, NEARBY);
  const hasVanished = (node: Node): boolean => isPlace(node) && !wordsIn(edit.after).has(wordOf(node));
  const isRetired = (isLocal && uses.length === 0) || [resource, ...argumentsOf(call).slice(-1)].some(hasVanished);
  const isReplaced = freshReleases(edit).some((other) => other.name === call.name || mentions(other, keyOf(root)));
  if (isRetired || isReplaced || uses.some(isManaged) || wasDoubled(edit, call, resource)) return [];
  if (isUnlock(call) && losesLock(edit)) return [];

  const sure =
    isSlight(edit) &&
    freshReleases(edit).length === 0 &&
    changedLines(edit, 'added', wordOf(call)).length === 0 &&
    !uses.some((use) => isHandedOn(edit, use)) &&
    (!acquisition || acquisition.kind !== 'assign' || edit.twins.has(acquisition)) &&
    (uses.length > 0 || changedElsewhere(edit, 'removed', wordOf(resource)).length === 0) &&
    isPathKept(edit, call);
  const captures = capture(edit.before, { resource, release: call });
  const question = `Without \`${captures.release}\`, is \`${captures.resource}\` left unreleased?`;
  return [lossOf(edit, call, { captures, ...judged(sure, question) })];
}

/** The release is still there, but a path that used to pass it no longer does. */
function bypassedRelease(edit: Edit, call: Node, twin: Node, resource: Node): Match[] {
  const others = releasesOf(edit.newer).get(keyOf(resource)) ?? [];
  if (isCleanup(twin) || others.some((other) => cleansUpAfter(other, twin))) return [];
  const captures = capture(edit.before, { resource, release: call });
  const cleanup = enclosing(call, 'finally', 'defer');
  if (cleanup) {
    const question = `Can the code before \`${captures.release}\` throw or return early, and so skip it?`;
    return [lossOf(edit, cleanup, { captures, ...judged(isSlight(edit), question) }, twin)];
  }
  const skipping = nodesAfter(call)
    .filter((exit) => (exit.kind === 'return' || exit.kind === 'throw') && dominates(call, exit))
    .flatMap((exit) => edit.twins.get(exit) ?? [])
    .find((exit) => exit.end < twin.start && !others.some((other) => dominates(other, exit)));
  return skipping ? [lossOf(edit, call, { captures, certainty: 'likely' }, skipping)] : [];
}

/** `with`, `using` or try-with-resources became a plain assignment. */
function unmanaged(edit: Edit, head: Node): Match[] {
  const twin = edit.twins.get(child(head, 'value') ?? head);
  const resource = twin && holderOf(twin);
  if (!resource || releasesOf(edit.newer).has(keyOf(resource)) || occurrencesOf(resource).some(isManaged)) return [];
  const captures = capture(edit.after, { resource, release: excerpt(edit.before, head.parent ?? head, 40) });
  return [lossOf(edit, head, { captures, ...judged(isSlight(edit), `Is \`${captures.resource}\` left open?`) }, twin)];
}

function lostRelease(edit: Edit, call: Node): Match[] {
  const resource = resourceOf(call);
  const twin = edit.twins.get(call);
  if (!resource || !isPlace(resource)) return [];
  if (twin) return bypassedRelease(edit, call, twin, resource);
  return isStatement(dressed(call)) || call.parent?.kind === 'defer' ? removedRelease(edit, call, resource) : [];
}

export const droppedRelease = editTool(
  'dropped-release',
  'A close, free or unlock was removed, or can now be skipped.',
  (edit) => {
    const calls = [...releasesOf(edit.older).values()].filter((group) => group.length <= MOST_RELEASES).flat();
    const heads = edit.gone.flatMap((node) =>
      node.kind === 'with' || node.kind === 'try' ? children(node, 'init') : [],
    );
    return [...calls.flatMap((call) => lostRelease(edit, call)), ...heads.flatMap((head) => unmanaged(edit, head))];
  },
);
