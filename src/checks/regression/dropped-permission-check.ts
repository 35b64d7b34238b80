import type { Edit } from '../../compare/edit.ts';
import type { Node } from '../../languages/program.ts';
import { argumentsOf, decidedBy, isCall, isLiteral, withWrappers } from '../../semantic/expressions.ts';
import { isStatement } from '../../semantic/statements.ts';
import { child, children, enclosing, find, functionName } from '../../syntax/nodes.ts';
import { isAccessControl } from '../conventions/access.ts';
import { capture, judged, wordOf, wordsOf } from '../match.ts';
import type { Match } from '../tool.ts';
import { editTool, removalOf } from './edit-tool.ts';
import { followsNewHelper, isAddedElsewhere, isNewlyConditional } from './replacement.ts';

const AUTHORISES =
  /\b(authori[sz]e\w*|authenticate|is (authenticated|admin|owner|superuser|staff|granted|allowed|permitted)|(login|auth|admin|permissions?|role|staff member) required|(has|check|require|requires|verify|ensure|assert|validate)( any| user)? (perms?|permissions?|roles?|auth\w*|access|admin|owner\w*|login|csrf|jwt|privileges?|scopes?|signature|nonce)|roles allowed|secured|csrf protect|user can|can (access|edit|view|delete|update|write|read|manage))\b/;
const ROUTE = /^(get|post|put|patch|delete|all|use|route)$/i;

function authorises(node: Node): boolean {
  if (
    !/^(call|annotation|name|member)$/.test(node.kind) ||
    node.role === 'callee' ||
    node.parent?.kind === 'annotation'
  )
    return false;
  const isGuard = node.kind === 'annotation' || (node.role === 'argument' && isCall(node.parent, ROUTE));
  return (isGuard && isAccessControl(node.name ?? '')) || AUTHORISES.test(wordsOf(node.name));
}

/** The same route in the head: a call of the same method, with the same path, that gained no other middleware. */
function routeWithout(edit: Edit, middleware: Node): Node | undefined {
  const old = middleware.parent as Node;
  const signature = (route: Node): string =>
    [child(route, 'callee'), argumentsOf(route).find(isLiteral)].map(edit.keyOf).join();
  const route = edit.added.find((node) => node.kind === 'call' && signature(node) === signature(old));
  const isKnown = (argument: Node): boolean => edit.isKept(argument) || argument.kind === 'function';
  return route && argumentsOf(route).every(isKnown) ? route : undefined;
}

/** The code of the head that the removed check used to guard. Undefined if it guarded nothing, or that went too. */
function guardedBy(edit: Edit, check: Node): Node | undefined {
  if (check.kind === 'annotation') {
    const onClass = children(enclosing(edit.after, 'class'), 'annotation').map(edit.keyOf);
    const isReplaced = edit.added.some(({ kind }) => kind === 'annotation') || onClass.includes(edit.keyOf(check));
    return isReplaced ? undefined : edit.after;
  }
  if (check.role === 'argument') return isCall(check.parent, ROUTE) ? routeWithout(edit, check) : undefined;
  const outer = withWrappers(check);
  const decision = decidedBy(outer);
  const statement =
    decision?.kind === 'if' ? decision : check.kind === 'call' && isStatement(outer) ? outer : undefined;
  if (!statement || edit.replacementsOf(check).some((other) => !edit.isKept(other))) return undefined;
  return edit.counterpart(
    find(statement.parent, (node) => node.start > statement.start && isStatement(node) && edit.isKept(node)),
  );
}

function unguarded(edit: Edit, check: Node): Match[] {
  const guarded = guardedBy(edit, check);
  if (!guarded) return [];
  const path = check.role === 'argument' ? argumentsOf(guarded).find(isLiteral) : undefined;
  const name = path?.value ?? functionName(edit.after);
  const captures = capture({ check, function: name ? `\`${name}\`` : 'this code' });
  const decision = decidedBy(withWrappers(check));
  const refuses =
    !decision || (isStatement(decision) && !!find(decision, ({ kind }) => kind === 'throw' || kind === 'return'));
  const isReplaced = guarded !== edit.after && (isNewlyConditional(edit, guarded) || followsNewHelper(edit, guarded));
  const sure = refuses && !isReplaced && !isAddedElsewhere(edit, wordOf(check));
  const question = `Without \`${captures.check}\`, can a user do something here that they are not allowed to do?`;
  return [removalOf(edit, check, { captures, ...judged(sure, question) })];
}

export const droppedPermissionCheck = editTool(
  'dropped-permission-check',
  'Code lost the check of who may run it.',
  (edit) => {
    // At a file's top level, a new route with its own check says nothing about the others.
    const isAdded = (node: Node): boolean =>
      authorises(node) && (edit.after.kind === 'function' || node.parent?.name === 'use');
    return edit.added.some(isAdded) ? [] : edit.removed.filter(authorises).flatMap((check) => unguarded(edit, check));
  },
);
