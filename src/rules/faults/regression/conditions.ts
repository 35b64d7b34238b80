import { child, contains, excerpt, find } from '../../../syntax/nodes.ts';
import type { Node } from '../../../syntax/program.ts';
import type { Match } from '../../tool.ts';
import { decidedBy, isEarlyExit, isStatement, onlyBranch, statementsOf } from '../control.ts';
import { isLogical, keyOf, termsOf, wordOf } from '../expression.ts';
import { judged } from '../match.ts';
import { memo } from '../memo.ts';
import { nodesOf } from '../scope.ts';
import { wordsOf } from '../vocabulary.ts';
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

/** What the more exact `tools` do not already explain. */
export function residualTools(tools: EditTool[]): EditTool[] {
  const removedCondition = editTool(
    'removed-condition',
    'Code now runs in a case that a test used to keep from it.',
    (edit) =>
      removedTests(edit)
        .map((test) => {
          const state = find(test, (node) => A_STATE.test(wordsOf(node.name)) || A_TYPE_LIMIT.test(node.name ?? ''));
          const word = wordOf(state);
          const retested = !!state && (namesIn(edit.newer).has(state.name) || isAddedElsewhere(edit, word));
          const retired = changedElsewhere(edit, 'removed', word).length > 0;
          const captures = { check: excerpt(edit.before, test) };
          const question = `The test \`${captures.check}\` was removed. Can the case that it kept out still happen, and do harm?`;
          return lossOf(edit, test, {
            captures,
            ...judged(!!state && !retested && !retired && edit.novelty === 0 && isSmall(edit), question),
          });
        })
        .filter((match) => isSlight(edit) && !isExplained(edit, tools, match)),
  );

  const slightEdit = editTool(
    'slight-edit',
    'A small change to a condition, an argument or a step, for the model to judge.',
    (edit) => {
      if (!isSlight(edit) || edit.newer.kind === 'file') return [];
      const matches: Match[] = [];
      let last: Node | undefined;
      for (const node of edit.gone) {
        if (last && contains(last, node)) continue;
        const before = excerpt(edit.before, node, 80);
        const swapped =
          node.role === 'condition' ||
          (node.children.length === 0 &&
            node.kind !== 'string' &&
            node.kind !== 'type' &&
            node.role !== 'callee' &&
            node.role !== 'target');
        const [newer] = swapped
          ? replacementsOf(edit, node).filter(
              (other) => keyOf(other) !== keyOf(node) && (node.role === 'condition' || !isRenamed(edit, node)),
            )
          : [];
        const step =
          isStatement(node) &&
          (node.kind === 'call' || (node.kind === 'assign' && !node.declares)) &&
          !NOISE.test(node.name ?? '');
        if (newer) {
          const change = `\`${before}\` became \`${excerpt(edit.after, newer, 80)}\``;
          matches.push(
            lossOf(
              edit,
              node,
              {
                captures: { change },
                ...judged(false, `${change}. Does the new code do the wrong thing for some input?`),
              },
              newer,
            ),
          );
        } else if (step && edit.novelty === 0 && !isAddedElsewhere(edit, wordOf(node))) {
          const change = `\`${before}\` was removed`;
          matches.push(
            lossOf(edit, node, {
              captures: { change },
              ...judged(false, `${change}. Does the remaining code still depend on it?`),
            }),
          );
        } else continue;
        last = node;
      }
      return matches.filter((match) => !isExplained(edit, [...tools, removedCondition], match)).slice(0, 2);
    },
  );
  return [removedCondition, slightEdit];
}

function isRenamed(edit: Edit, node: Node): boolean {
  return node.kind === 'name' && !wordsIn(edit.after).has(wordOf(node));
}
