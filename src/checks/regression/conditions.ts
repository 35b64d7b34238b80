import { child, contains, excerpt, find } from '../../syntax/nodes.ts';
import type { Node } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import { decidedBy, isEarlyExit, isStatement, onlyBranch, statementsOf } from '../faults/control.ts';
import { isLogical, termsOf, wordOf } from '../faults/expression.ts';
import { judged } from '../match.ts';
import { memo } from '../../core/memo.ts';
import { nodesOf } from '../faults/scope.ts';
import { wordsOf } from '../faults/vocabulary.ts';
import {
  type Edit,
  type EditTool,
  changedElsewhere,
  editTool,
  isAddedElsewhere,
  isSlight,
  isSmall,
  lossOf,
  replacementsOf,
  wordsIn,
} from './edit.ts';

/** Words for whether a thing can still be used. */
const A_STATE =
  /\b(alive|closed|closing|done|destroyed|disposed|cancell?ed|aborted|finished|stopped|ended|terminated|released|mounted|connected|shutdown|shutting|running|active|expired)\b/;
/** A test against one of these keeps arithmetic from overflowing. */
const A_TYPE_LIMIT = /^(U?(INT|LONG|SHRT)\d*_MAX|S?SIZE_MAX|MAX_VALUE|MaxU?[iI]nt\d*|MAX_SAFE_INTEGER)$/;
const MOST_QUESTIONS = 2;
const NOISE = /^(log\w*|debug\w*|info|warn\w*|trace|print\w*|puts|assert\w*|console)$/i;

/** The tests that no longer stand between the code and what they kept it from. */
function removedTests(edit: Edit): Node[] {
  return edit.gone.flatMap((node) => {
    if (isLogical(node) && !(isLogical(node.parent) && node.parent?.op === node.op) && decidedBy(node)) {
      const terms = termsOf(node, node.op);
      const decision = decidedBy(node);
      const kept = terms.map((term) => edit.twins.get(term)).find((twin) => twin && decidedBy(twin));
      // Dropping a term lets more through only for `&&` around an action, or `||` before an exit.
      const opens = !!decision && (node.op === '||') === (isEarlyExit(decision) && !!child(decision, 'then'));
      return kept && opens ? terms.filter((term) => !edit.twins.has(term)) : [];
    }
    const [condition, branch] = [child(node, 'condition'), onlyBranch(node)];
    if (!condition || !branch || edit.twins.has(condition) || replacementsOf(edit, condition).length > 0) return [];
    const statements = statementsOf(branch);
    const unwrapped = statements.length > 0 && statements.every((statement) => edit.twins.has(statement));
    return unwrapped || isEarlyExit(node) ? [condition] : [];
  });
}

const namesIn = memo((scope: Node) => new Set(nodesOf(scope).map((node) => node.name)));

function isExplained(edit: Edit, tools: EditTool[], match: Match): boolean {
  return tools.some((tool) => tool.search(edit).some(({ line }) => Math.abs(line - match.line) <= 2));
}

function removedCondition(edit: Edit, test: Node): Match {
  const state = find(test, (node) => A_STATE.test(wordsOf(node.name)) || A_TYPE_LIMIT.test(node.name ?? ''));
  const word = wordOf(state);
  const retested = namesIn(edit.newer).has(state?.name) || isAddedElsewhere(edit, word);
  const retired = changedElsewhere(edit, 'removed', word).length > 0;
  const sure = !!state && !retested && !retired && edit.novelty === 0 && isSmall(edit);
  const captures = { check: excerpt(edit.before, test) };
  const question = `The test \`${captures.check}\` was removed. Can the case that it kept out still happen, and do harm?`;
  return lossOf(edit, test, { captures, ...judged(sure, question) });
}

/** A value that was swapped for another, and not merely renamed. */
function isOperand(edit: Edit, node: Node): boolean {
  if (node.role === 'callee' || node.role === 'target' || !node.role) return false;
  return node.kind === 'name' ? wordsIn(edit.after).has(wordOf(node)) : /^(number|boolean|null)$/.test(node.kind);
}

function isStep(node: Node): boolean {
  const acts = node.kind === 'call' ? !NOISE.test(node.name ?? '') : node.kind === 'assign' && !node.declares;
  return acts && isStatement(node);
}

function slightEdit(edit: Edit, node: Node): Match | undefined {
  const ask = (change: string, question: string, place?: Node): Match =>
    lossOf(edit, node, { captures: { change }, ...judged(false, `${change}. ${question}`) }, place);
  const [newer] = node.role === 'condition' || isOperand(edit, node) ? replacementsOf(edit, node) : [];
  if (newer) {
    const change = `\`${excerpt(edit.before, node, 80)}\` became \`${excerpt(edit.after, newer, 80)}\``;
    return ask(change, 'Does the new code do the wrong thing for some input?', newer);
  }
  if (!isStep(node) || edit.novelty > 0 || isAddedElsewhere(edit, wordOf(node))) return undefined;
  return ask(`\`${excerpt(edit.before, node, 80)}\` was removed`, 'Does the remaining code still depend on it?');
}

function slightEdits(edit: Edit): Match[] {
  const matches: Match[] = [];
  let last: Node | undefined;
  for (const node of edit.newer.kind === 'file' ? [] : edit.gone) {
    const match = last && contains(last, node) ? undefined : slightEdit(edit, node);
    if (!match) continue;
    if (matches.push(match) === MOST_QUESTIONS) break;
    last = node;
  }
  return matches;
}

/** Tools for the slight edits that the more `exact` ones do not explain. */
export function residualTools(exact: EditTool[]): EditTool[] {
  const unexplained = (tools: EditTool[], look: (edit: Edit) => Match[]) => (edit: Edit) =>
    isSlight(edit) ? look(edit).filter((match) => !isExplained(edit, tools, match)) : [];
  const conditions = editTool(
    'removed-condition',
    'Code now runs in a case that a test used to keep from it.',
    unexplained(exact, (edit) => removedTests(edit).map((test) => removedCondition(edit, test))),
  );
  const others = editTool(
    'slight-edit',
    'A small change to a condition, an argument or a step, for the model to judge.',
    unexplained([...exact, conditions], slightEdits),
  );
  return [conditions, others];
}
