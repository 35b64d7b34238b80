import {
  child,
  children,
  contains,
  enclosing,
  excerpt,
  find,
  functionName,
  receiverOf,
} from '../../../syntax/nodes.ts';
import type { Node } from '../../../syntax/program.ts';
import type { Match } from '../../tool.ts';
import { cleansUpAfter, dominates, isCleanup, isStatement, statementOf, statementsOf } from '../control.ts';
import { isCall, keyOf, mentions, methodCalledOn, rootOf, same, wordOf } from '../expression.ts';
import { capture, judged } from '../match.ts';
import { groupBy, memo } from '../memo.ts';
import { assignmentOf, nodesOf, occurrencesOf, parameterOf, writesTo } from '../scope.ts';
import { isLock, isRelease, isUnlock, resourceOf } from '../vocabulary.ts';
import { type Edit, changedElsewhere, changedLines, editTool, isSlight, lossOf } from './edit.ts';

const HOLDS_A_LOCK = /lock|mutex|semaphore|synchroniz|\bmu\b/i;
const LOCKED_BLOCK = /^(synchronized?|with_?lock|mon_synchronize|runExclusive)$/i;

const releasesOf = memo((scope: Node) => groupBy(nodesOf(scope).filter(isRelease), (call) => keyOf(resourceOf(call))));

/** `with`, `using` or try-with-resources releases it. */
function isManaged(use: Node): boolean {
  const statement = statementOf(use);
  return (
    statement.modifiers.includes('using') ||
    (statement.kind !== 'if' && children(statement, 'init').some((init) => contains(init, use)))
  );
}

/** New code is given the value, and may release it. */
function isHandedOn(edit: Edit, use: Node): boolean {
  const holder = methodCalledOn(use) ?? use.parent;
  return !!holder && !edit.twins.has(holder) && /^(call|assign|return|pair)$/.test(holder.kind);
}

function removedRelease(edit: Edit, call: Node): Match[] {
  const resource = resourceOf(call);
  if (!resource || (resource.kind !== 'name' && resource.kind !== 'member' && resource.kind !== 'index')) return [];
  const root = rootOf(resource);
  const isLocal = root.name !== 'this' && !!(assignmentOf(root) ?? parameterOf(root));
  const uses = occurrencesOf(edit.newer, isLocal ? root : resource);
  const isUsed = uses.length > 0;
  if (uses.some(isManaged)) return [];
  if (isLocal ? !isUsed : !edit.after.text.includes(wordOf(resource))) return [];

  // Another release on the same path made this one a second.
  const others = (releasesOf(edit.older).get(keyOf(resource)) ?? []).filter(
    (other) => other.name === call.name && edit.twins.has(other),
  );
  const reacquired = (first: Node, second: Node): boolean =>
    writesTo(edit.older, resource).some(
      (write) => first.end < write.start && write.end < second.start && child(write, 'value')?.kind !== 'null',
    ) ||
    (isUnlock(call) &&
      nodesOf(edit.older).some((node) => first.end < node.start && node.end < second.start && isLock(node)));
  const doubled = others.some((other) => {
    const [first, second] = other.start < call.start ? [other, call] : [call, other];
    return (cleansUpAfter(other, call) || dominates(first, second)) && !reacquired(first, second);
  });
  if (doubled) return [];

  const acquisition = assignmentOf(root);
  const isUnlocked = isUnlock(call) && edit.gone.some(isLock);
  if (
    isUnlocked ||
    edit.fresh.some((node) => isRelease(node) && (node.name === call.name || mentions(node, keyOf(root))))
  )
    return [];
  const moved = changedLines(edit, 'added', wordOf(call)).length > 0 || edit.fresh.some(isRelease);
  const branch = enclosing(call, 'if', 'catch', 'case');
  const sure =
    isSlight(edit) &&
    !moved &&
    !uses.some((use) => isHandedOn(edit, use)) &&
    (!acquisition || edit.twins.has(acquisition)) &&
    (isUsed || changedElsewhere(edit, 'removed', wordOf(resource)).length === 0) &&
    !(branch && !isPathKept(edit, branch, call));
  const captures = capture(edit.before, { resource, release: call });
  return [
    lossOf(edit, call, {
      captures,
      ...judged(sure, `Without \`${captures.release}\`, is \`${captures.resource}\` left unreleased?`),
    }),
  ];
}

/** The branch did nothing else, or some of what else it did is still there. */
function isPathKept(edit: Edit, branch: Node, call: Node): boolean {
  const body = branch.children.find((inner) => contains(inner, call));
  const rest = statementsOf(branch.kind === 'case' ? branch : body).filter(
    (statement) => !find(statement, isRelease) && child(statement, 'value')?.kind !== 'null',
  );
  return rest.length === 0 || rest.some((statement) => edit.twins.has(statement));
}

/** The release is still there, but a path that used to pass it no longer does. */
function bypassedRelease(edit: Edit, call: Node, twin: Node): Match[] {
  const resource = resourceOf(twin);
  const others = releasesOf(edit.newer).get(keyOf(resource)) ?? [];
  if (!resource || isCleanup(twin) || others.some((other) => cleansUpAfter(other, twin))) return [];
  const captures = capture(edit.after, { resource, release: twin });
  if (isCleanup(call)) {
    const question = `Can the code before \`${captures.release}\` throw or return early, and so skip it?`;
    return [
      lossOf(
        edit,
        enclosing(call, 'finally', 'defer') ?? call,
        { captures, ...judged(isSlight(edit), question) },
        twin,
      ),
    ];
  }
  const skipping = returnsOf(edit).find(
    ([before, after]) =>
      dominates(call, before) && after.end < twin.start && !others.some((other) => dominates(other, after)),
  );
  return skipping ? [lossOf(edit, call, { captures, certainty: 'likely' }, skipping[1])] : [];
}

const returnsOf = memo((edit: Edit) =>
  nodesOf(edit.older).flatMap((node): [Node, Node][] => {
    const twin = node.kind === 'return' || node.kind === 'throw' ? edit.twins.get(node) : undefined;
    return twin ? [[node, twin]] : [];
  }),
);

/** `with`, `using` or try-with-resources became a plain assignment. */
function unmanaged(edit: Edit, init: Node): Match[] {
  const twin = edit.twins.get(child(init, 'value') ?? init);
  const resource = twin?.parent?.kind === 'assign' ? child(twin.parent, 'target') : undefined;
  if (!twin || !resource || releasesOf(edit.newer).has(keyOf(resource))) return [];
  if (occurrencesOf(edit.newer, resource).some(isManaged)) return [];
  const captures = capture(edit.after, { resource, release: excerpt(edit.before, init.parent ?? init, 40) });
  return [lossOf(edit, init, { captures, ...judged(isSlight(edit), `Is \`${captures.resource}\` left open?`) }, twin)];
}

export const droppedRelease = editTool(
  'dropped-release',
  'A close, free or unlock was removed, or can now be skipped.',
  (edit) => [
    ...[...releasesOf(edit.older).values()].flat().flatMap((call) => {
      const twin = edit.twins.get(call);
      if (twin) return bypassedRelease(edit, call, twin);
      return isStatement(call) || call.parent?.kind === 'defer' || call.parent?.kind === 'await'
        ? removedRelease(edit, call)
        : [];
    }),
    ...edit.gone
      .flatMap((node) => (node.kind === 'with' || node.kind === 'try' ? children(node, 'init') : []))
      .flatMap((init) => unmanaged(edit, init)),
  ],
);

/** The code that a node holds a lock around. */
function lockedBy(edit: Edit, node: Node): Node[] | undefined {
  if (node.kind === 'with') {
    const head = edit.before.text.slice(node.start, child(node, 'body')?.start);
    return HOLDS_A_LOCK.test(head.replace(/block|clock/gi, '')) ? statementsOf(child(node, 'body')) : undefined;
  }
  if (isCall(node, LOCKED_BLOCK)) return statementsOf(child(node.children.at(-1), 'body'));
  const guard =
    node.kind !== 'type' && /(lock_guard|unique_lock|scoped_lock|MutexLock)/.test(child(node, 'type')?.value ?? '');
  if (!guard && !(isLock(node) && isStatement(node))) return undefined;
  const later = statementsOf(node.parent).filter((statement) => statement.start > node.start);
  const end = later.findIndex((statement) => isRelease(statement) && same(resourceOf(statement), resourceOf(node)));
  return (end < 0 ? later : later.slice(0, end)).filter(
    (statement) => !find(statement, isUnlock) || statement.kind !== 'defer',
  );
}

export const droppedLock = editTool('dropped-lock', 'Code that ran under a lock now runs without it.', (edit) => {
  const relocked =
    edit.newer.modifiers.includes('synchronized') ||
    edit.fresh.some(
      (node) =>
        isLock(node) ||
        isCall(node, LOCKED_BLOCK) ||
        node.kind === 'with' ||
        /atomic|concurrent/i.test(node.name ?? ''),
    );
  if (relocked) return [];
  const name = functionName(edit.newer) ?? 'this code';
  const report = (lost: Node, lock: string, word: string): Match => {
    const sure =
      isSlight(edit) &&
      [word, name].every((each) => changedElsewhere(edit, 'added', each).length === 0) &&
      edit.after.text.includes(word);
    const question = `Can two threads or tasks run \`${name}\` at once, on data that they share?`;
    return lossOf(edit, lost, { captures: { lock, function: name }, ...judged(sure, question) });
  };
  if (edit.older.modifiers.includes('synchronized')) return [report(edit.older, 'synchronized', 'synchronized')];
  return edit.gone.flatMap((node) => {
    const kept = lockedBy(edit, node)?.filter((statement) => edit.twins.has(statement));
    const lock =
      child(node, 'init') ??
      (node.kind === 'call' && isLock(node) ? resourceOf(node) : receiverOf(node)) ??
      child(node, 'parameter') ??
      node;
    const stillHeld = edit.twins.has(lock) && lock !== node && (child(node, 'init') || isCall(node, LOCKED_BLOCK));
    return kept?.length && !stillHeld ? [report(node, excerpt(edit.before, lock), wordOf(lock))] : [];
  });
});
