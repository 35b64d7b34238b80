import type { Edit } from '../../compare/edit.ts';
import type { Node } from '../../languages/program.ts';
import { decidedBy, isLogical, termsOf } from '../../semantic/expressions.ts';
import { isEarlyExit, neighbourOf, onlyBranch, statementsOf } from '../../semantic/statements.ts';
import { nodesOf } from '../../semantic/uses.ts';
import { child, find } from '../../syntax/nodes.ts';
import { capture, judged, wordOf, wordsOf } from '../match.ts';
import type { Match } from '../tool.ts';
import { type EditTool, editTool, removalOf } from './edit-tool.ts';
import {
  changedElsewhere,
  followsNewHelper,
  isAddedElsewhere,
  isNewlyConditional,
  isRewritten,
  isTakenOver,
} from './replacement.ts';

/** Words for whether a thing can still be used. */
const A_STATE =
  /\b(alive|closed|closing|done|destroyed|disposed|cancell?ed|aborted|finished|stopped|ended|terminated|released|mounted|connected|shutdown|shutting|running|active|expired)\b/;
/** A test against one of these keeps arithmetic from overflowing. */
const A_TYPE_LIMIT = /^(U?(INT|LONG|SHRT)\d*_MAX|S?SIZE_MAX|MAX_VALUE|MaxU?[iI]nt\d*|MAX_SAFE_INTEGER)$/;
/** A more exact rule's match this near is about the same removal. */
const SAME_PLACE = 2;

/** A removed test, and the code of the head that it used to hold back. */
interface Removal {
  test: Node;
  guarded: Node;
}

/** Dropping a term lets more through only for `&&` around an action, or `||` before an exit. */
function removedTerms(edit: Edit, chain: Node): Removal[] {
  const decision = decidedBy(chain);
  if (!decision || chain.parent?.op === chain.op) return [];
  const terms = termsOf(chain, chain.op);
  const guarded = terms.map((term) => edit.counterpart(term)).find((kept) => kept && decidedBy(kept));
  const opens = (chain.op === '||') === (isEarlyExit(decision) && !!child(decision, 'then'));
  if (!guarded || !opens || isRewritten(edit, guarded)) return [];
  return terms.flatMap((test) => (edit.isKept(test) ? [] : { test, guarded }));
}

function removedIf(edit: Edit, node: Node): Removal[] {
  const [test, branch] = [child(node, 'condition'), onlyBranch(node)];
  if (!test || !branch || edit.isKept(test) || edit.replacementsOf(test).length > 0) return [];
  const held = isEarlyExit(node) ? [neighbourOf(node, 1)] : statementsOf(branch);
  const guarded = held.every(edit.isKept) ? edit.counterpart(held[0]) : undefined;
  return guarded ? [{ test, guarded }] : [];
}

function report(edit: Edit, { test, guarded }: Removal): Match[] {
  if (isNewlyConditional(edit, guarded) || isTakenOver(edit, test)) return [];
  const state = find(test, (node) => A_STATE.test(wordsOf(node.name)) || A_TYPE_LIMIT.test(node.name ?? ''));
  const word = wordOf(state);
  const isRetested = isAddedElsewhere(edit, word) || nodesOf(edit.after).some(({ name }) => name === state?.name);
  const isRetired = changedElsewhere(edit, 'removed', word).length > 0;
  const sure = !!state && !isRetested && !isRetired && !followsNewHelper(edit, guarded);
  const captures = capture({ check: test });
  const question = `The test \`${captures.check}\` was removed. Can the case that it ruled out still happen, and do harm?`;
  return [removalOf(edit, test, { captures, ...judged(sure, question) })];
}

/** For the removed tests that the more `exact` tools do not explain. */
export function removedCondition(exact: EditTool[]): EditTool {
  return editTool('removed-condition', 'Code now runs in a case that a test used to rule out.', (edit) => {
    const isExplained = (match: Match): boolean =>
      exact.some((tool) => tool.search(edit).some(({ line }) => Math.abs(line - match.line) <= SAME_PLACE));
    return edit.removed
      .flatMap((node) => (isLogical(node) ? removedTerms(edit, node) : removedIf(edit, node)))
      .flatMap((removal) => report(edit, removal))
      .filter((match) => !isExplained(match));
  });
}
