import { LineMap } from '../change/lines.ts';
import { groupBy } from '../core/groups.ts';
import { memo } from '../core/memo.ts';
import type { Node } from '../languages/program.ts';
import { child, walk } from '../syntax/nodes.ts';
import { type Declaration, declarationChanges } from './declarations.ts';
import { type OpenFile, groupsOf } from './file.ts';

const BRANCH = /^(if|loop|case|catch)$/;
const STEP = /^(call|return|throw|assign)$/;
export const BRANCH_WEIGHT = 4;

/** A function in which the change adds or edits a branch, call, return, throw or assignment. */
export interface Logic extends Declaration {
  /** The line of the first such edit. */
  line: number;
  branches: number;
  weight: number;
}

/** Equal for a step that was only indented or reordered. A branch goes by its whole condition. */
function keyOf(step: Node): string {
  const parts = [step.kind, step.name, step.op];
  const condition = child(step, 'condition');
  if (condition) walk(condition, ({ name, op, value }) => parts.push(name, op, value));
  return parts.join();
}

function stepsIn(root: Node | undefined): Node[] {
  const steps: Node[] = [];
  if (root) walk(root, (node) => void ((BRANCH.test(node.kind) || STEP.test(node.kind)) && steps.push(node)));
  return steps;
}

const linesOf = memo(({ file }: OpenFile) => new LineMap(file));

function logicOf(after: Declaration, before: Declaration | undefined): Logic {
  const { added, removed } = linesOf(after.home);
  const replaced = groupBy(
    stepsIn(before?.node).filter(({ line }) => removed.has(line)),
    keyOf,
  );
  const fresh = stepsIn(after.node).filter((step) => added.has(step.line) && !replaced.get(keyOf(step))?.pop());
  const branches = fresh.filter(({ kind }) => BRANCH.test(kind)).length;
  const line = (before && fresh[0]?.line) ?? after.node.line;
  return { ...after, line, branches, weight: fresh.length - branches + BRANCH_WEIGHT * branches };
}

export function weightOf(group: Logic[]): number {
  return group.reduce((sum, { weight }) => sum + weight, 0);
}

/** By file. Files and their functions are in order of weight. */
export const changedLogic = memo((files: OpenFile[]): [Logic, ...Logic[]][] => {
  const all = declarationChanges(files).changed.flatMap(({ before, after }) =>
    after?.node.kind === 'function' ? logicOf(after, before) : [],
  );
  const sorted = all.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight);
  return groupsOf(sorted, ({ home }) => home).sort((a, b) => weightOf(b) - weightOf(a));
});
