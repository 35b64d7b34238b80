import { child, children, enclosing, excerpt, find, walk } from '../../../syntax/nodes.ts';
import type { Node } from '../../../syntax/program.ts';
import type { Match } from '../../tool.ts';
import { decidedBy, exits, handlersOf, isCaught, isDiscarded, isEarlyExit, statementsOf } from '../control.ts';
import { argumentsOf, holderOf, isCall, keyOf, methodCalledOn, numberOf, sidesOf } from '../expression.ts';
import { isC, judged } from '../match.ts';
import { groupBy } from '../memo.ts';
import { assignmentOf, usesAfter, writerOf } from '../variables.ts';
import { type Edit, changedElsewhere, editTool, isSlight, isSmall, lossOf, unwrapped } from './edit.ts';

const ERROR_NAME = /^\$?(e|err\w*|\w+Err(or)?|rc?|ret|res|status)$/;
const CATCHES_ALL = /^(Exception|BaseException|Throwable|StandardError|RuntimeException|\.\.\.)$/;

function isRedefined(edit: Edit, call: Node): boolean {
  return changedElsewhere(edit, 'removed', call.name ?? '').length > 0;
}

function report(edit: Edit, lost: Node, call: Node, sure: boolean, place?: Node): Match {
  const captures = {
    call: excerpt(edit.after, child(call, 'callee') ?? call),
    handling: excerpt(edit.before, lost, 40),
  };
  const question = `Can \`${excerpt(edit.after, call)}\` fail in a way that nothing here handles any more?`;
  return lossOf(edit, lost, { captures, ...judged(sure && isSlight(edit), question) }, place);
}

/** The result of a call, or an error parameter, was tested before leaving, and now is not. */
function removedCheck(edit: Edit, check: Node): Match[] {
  const condition = child(check, 'condition');
  const [left, right] = sidesOf(condition);
  const tested = left ?? (condition?.op === '!' ? condition.children[0] : condition);
  if (!tested || (right && right.kind !== 'null' && numberOf(right) === undefined)) return [];
  if (tested.kind === 'call') {
    const call = edit.twins.get(tested);
    return call && isDiscarded(edit.after, call) ? [report(edit, check, call, !isRedefined(edit, call), call)] : [];
  }
  if (tested.kind !== 'name' || !ERROR_NAME.test(tested.name ?? '')) return [];
  if (!isC(edit.after) && !/err/i.test(tested.name ?? '')) return [];
  const source = child(assignmentOf(tested), 'value');
  const call = source?.kind === 'call' ? edit.twins.get(source) : undefined;
  if (!call) {
    const parameter = children(enclosing(check, 'function'), 'parameter').find(({ name }) => name === tested.name);
    const twin = parameter && edit.twins.get(parameter);
    const callback = twin?.parent?.role === 'argument' ? twin.parent.parent : undefined;
    const unread = !find(twin?.parent, (node) => node.kind === 'name' && node.name === tested.name);
    return callback && unread ? [report(edit, check, callback, true)] : [];
  }
  const holder = holderOf(call);
  const kept = holder?.kind === 'list' ? holder.children.at(-1) : holder;
  const next = kept && kept.name !== '_' && usesAfter(kept, call)[0];
  const result = holder?.kind === 'list' ? holder.children[0] : undefined;
  const firstUse = result && usesAfter(result, call)[0];
  const usedFirst = !!next && firstUse?.role === 'object' && firstUse.start < next.start;
  const dropped = holder ? !next || !!writerOf(next) || usedFirst : isDiscarded(edit.after, call);
  return dropped ? [report(edit, check, call, !isRedefined(edit, call))] : [];
}

function caughtTypes(node: Node): Node[] {
  if (node.kind === 'with')
    return children(node, 'init')
      .filter((init) => isCall(init, /^suppress$/))
      .flatMap(argumentsOf);
  return handlersOf(node).flatMap((handler) => [
    ...children(handler, 'type'),
    ...children(child(handler, 'parameter'), 'type'),
  ]);
}

function typeNames(node: Node): string[] {
  const names: string[] = [];
  for (const type of caughtTypes(node)) {
    walk(type, (inner) => inner.kind === 'list' || !names.push(...(inner.name ?? inner.value ?? '').split(/\s*\|\s*/)));
  }
  return names;
}

/** The same statements run under fewer handlers, or none. */
function removedHandler(edit: Edit, attempt: Node, attempts: Map<string, Node[]>): Match[] {
  const body = child(attempt, 'body');
  const call = find(body, (node) => node.kind === 'call' && edit.twins.has(node));
  const twin = call && edit.twins.get(call);
  if (!twin) return [];
  const successor = attempts.get(keyOf(body))?.[0];
  const kept = successor ? typeNames(successor) : [];
  if (successor && kept.length > 0) {
    const old = typeNames(attempt);
    const lost = old.filter((name) => !kept.includes(name));
    if (lost.length === 0 || kept.some((name) => CATCHES_ALL.test(name))) return [];
    // Java's compiler would object to a checked exception that can still be thrown.
    const narrowed = kept.every((name) => old.includes(name)) && edit.after.language !== 'java';
    const handler = handlersOf(successor)[0] ?? successor;
    const match = report(
      edit,
      caughtTypes(attempt)[0] ?? attempt,
      twin,
      narrowed && handlersOf(successor).length === handlersOf(attempt).length,
      handler,
    );
    return [{ ...match, captures: { ...match.captures, handling: lost.join(', ') } }];
  }
  const handlers = handlersOf(attempt);
  const recovers = handlers.find((handler) => !find(handler, (node) => node.kind === 'throw'));
  if (!recovers || successor || (isCaught(twin) && !isCaught(attempt))) return [];
  const intact = statementsOf(body).every((statement) => edit.twins.has(statement));
  const moved = changedElsewhere(edit, 'added', /^\w+/.exec(excerpt(edit.before, recovers))?.[0] ?? '').length > 0;
  return [
    report(
      edit,
      recovers,
      twin,
      intact && !moved && edit.after.language !== 'java' && edit.novelty === 0 && isSmall(edit),
      twin,
    ),
  ];
}

export const droppedErrorHandling = editTool(
  'dropped-error-handling',
  'A call lost the code that dealt with its failure.',
  (edit) => {
    const isAttempt = (node: Node): boolean =>
      node.kind === 'try' || (node.kind === 'with' && caughtTypes(node).length > 0);
    const attempts = groupBy(edit.fresh.filter(isAttempt), (node) => keyOf(child(node, 'body')));
    return edit.gone.flatMap((node) => {
      if (isAttempt(node)) return removedHandler(edit, node, attempts);
      if (node.kind === 'if') {
        const condition = child(node, 'condition');
        const kept = condition && edit.twins.get(condition);
        const leaves = isEarlyExit(node) || exits(child(node, 'then') ?? node);
        return leaves && !(kept && decidedBy(kept)) ? removedCheck(edit, node) : [];
      }
      if (node.kind === 'unary' && node.op === '?') {
        const call = node.children[0] && edit.twins.get(node.children[0]);
        return call && isCall(methodCalledOn(call), /^(unwrap|expect|ok)$/)
          ? [report(edit, node, call, true, call)]
          : [];
      }
      const promise = isCall(node, /^catch$/) ? child(child(node, 'callee'), 'object') : undefined;
      const bare = promise && (unwrapped(edit, node, promise) ?? edit.twins.get(promise));
      return bare && isDiscarded(edit.after, bare)
        ? [report(edit, child(node, 'argument') ?? node, bare, true, bare)]
        : [];
    });
  },
);
