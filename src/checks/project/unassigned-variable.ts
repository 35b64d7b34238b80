import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import type { Module } from '../../project/index.ts';
import { type Binding, bindingOf, isLocal, isWrite, unitOf } from '../../semantic/bindings.ts';
import { isLive, isReachable } from '../../semantic/constants.ts';
import { reachingDefinitions } from '../../semantic/reaching.ts';
import { isCaught } from '../../semantic/statements.ts';
import { MOST_USES } from '../../semantic/uses.ts';
import { child, contains, enclosing } from '../../syntax/nodes.ts';
import { changedCode } from '../changed-code.ts';
import { codeOf, isScript, matchAt } from '../match.ts';
import { conditionsSince } from '../null/correlation.ts';
import { isPassedWithout, skippableAround, whenSkipped } from '../null/skipped.ts';
import type { Match } from '../tool.ts';
import { moduleTool, stepAt } from './change.ts';
import { PHP_GLOBALS } from './globals.ts';
import { isFilledInPhp } from './undefined-name.ts';
import { isProbed } from './undefined-member.ts';

/** When a read finds the variable with no value yet, if the code shows that it can. */
function whenUnassigned(binding: Binding, read: Node): string | undefined {
  const { definitions, complete } = reachingDefinitions(binding, read, isLive);
  if (complete || !isReachable(read) || isCaught(read)) return undefined;
  // `total += x` in a loop is its own only definition.
  if (definitions.every(({ kind, target }) => kind === 'update' && target === read)) return 'every time';
  const skipped =
    isScript(read) || enclosing(read, 'loop') !== enclosing(definitions[0]?.node ?? read, 'loop')
      ? undefined
      : skippableAround(definitions, read);
  if (!skipped || conditionsSince(skipped, read).length > 0 || !isPassedWithout(skipped, read)) return undefined;
  return `when ${whenSkipped(skipped)}`;
}

function isCandidate(binding: Binding | undefined): binding is Binding {
  if (!binding || binding.kind !== 'variable' || !isLocal(binding) || binding.shared) return false;
  const { definitions, name } = binding;
  if (PHP_GLOBALS.test(name)) return false;
  return definitions.every(({ kind, node }) => kind !== 'address' && !node.modifiers.includes('var'));
}

/** A read that stands above the first assignment, or outside the block of that assignment. */
function mayComeFirst({ definitions: [first] }: Binding, read: Node): boolean {
  if (!first || read.parent?.op === '??=' || isWrite(read) || unitOf(read) !== unitOf(first.node)) return false;
  // A tag in lower case is HTML's.
  if (read.role === 'callee' && read.parent?.kind === 'element' && /^[a-z]/.test(read.name ?? '')) return false;
  // In `{ width, height = width } = size`, a default sees the names before it.
  const pattern = child(first.node, 'target');
  if (pattern && first.target && first.target.end <= read.start && contains(pattern, read)) return false;
  return read.start < first.node.end || (!isScript(read) && !contains(first.node.parent ?? first.node, read));
}

function search(module: Module): Match[] {
  if (module.program.errors.length > 0) return [];
  const bindings = new Set(changedCode(module.source).all('name').map(bindingOf));
  return [...bindings].filter(isCandidate).flatMap((binding) => {
    for (const read of binding.references.filter((use) => mayComeFirst(binding, use)).slice(0, MOST_USES)) {
      const when = whenUnassigned(binding, read);
      if (!when) continue;
      const isPhp = traitsOf(read).family === 'php';
      const reads = binding.references.filter((use) => use.role !== 'target');
      if (isPhp && isFilledInPhp(reads, module)) return [];
      if (isProbed({ module, node: read }) || /\b(locals|vars)\(\)/.test(codeOf(binding.unit))) return [];
      const flow = binding.definitions
        .slice(0, 1)
        .map(({ node }) => stepAt({ module, node }, module, 'gives it a value'));
      return matchAt(read, { name: read, when }, { flow });
    }
    return [];
  });
}

export const unassignedVariable = moduleTool(
  'unassigned-variable',
  'A variable is read on a path that has not assigned it.',
  search,
);
