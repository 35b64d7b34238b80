import type { Node } from '../../languages/program.ts';
import { bindingOf, isLocal, isThis, unitOf } from '../../semantic/bindings.ts';
import { claimsOfCondition } from '../../semantic/claims.ts';
import { definitionsAt } from '../../semantic/definitions.ts';
import { dominates } from '../../semantic/dominance.ts';
import { holderOf, isCall, testedIn, withWrappers } from '../../semantic/expressions.ts';
import type { Condition } from '../../semantic/graph.ts';
import { keyOf, mentions } from '../../semantic/keys.ts';
import { writesOf } from '../../semantic/patterns.ts';
import { MOST_USES, usesAfter, usesBefore, writerOf, writes } from '../../semantic/uses.ts';
import { child, enclosing, find } from '../../syntax/nodes.ts';
import { judged, matchAt, quote, sourceTool } from '../match.ts';
import { isErrorVariable } from '../shared/errors.ts';
import { libraryCall } from '../shared/library-calls.ts';
import { isRelease, returnSkipping } from '../shared/resources.ts';
import type { Match } from '../tool.ts';

function isFieldAddressed({ role, parent }: Node): boolean {
  return role === 'object' && !!parent && (parent.parent?.op === '&' || isFieldAddressed(parent));
}

/** Other code may now own it. */
function escapes(use: Node): boolean {
  const value = withWrappers(use.parent?.name === 'Body' ? use.parent : use);
  const outer = value.parent;
  if (value.role === 'argument') return !libraryCall(outer, 'borrows');
  // An intrusive list holds it by the address of one of its fields.
  if (isFieldAddressed(value)) return true;
  if (value.role === 'object') return /^(use|let|also|apply|fileno|getChannel|detach)$/.test(outer?.name ?? '');
  const isCompared = outer?.kind !== 'assign' && /^([!=<>]=*|!|&&|\|\|)$/.test(outer?.op ?? '');
  return !(isCompared || value.role === 'condition' || !!writerOf(value) || outer?.kind === 'loop');
}

/** A plain local of a function, which no `with` or `using` releases. */
function isOwnedByFunction(variable: Node, assign: Node): boolean {
  const binding = bindingOf(variable);
  if (
    binding?.kind !== 'variable' ||
    !isLocal(binding) ||
    binding.unit !== unitOf(assign) ||
    binding.unit.name === 'main'
  )
    return false;
  const isManaged = assign.role === 'init' && assign.parent?.kind !== 'if';
  const isKept = assign.role === 'value' || assign.role === 'argument';
  return !isManaged && !isKept && !binding.definitions[0]?.node.modifiers.some((word) => /static|using/.test(word));
}

/** This outcome means that there is nothing to release: a null, a negative descriptor, or Go's error. */
function meansFailure(condition: Condition, assign: Node, variable: Node): boolean {
  return claimsOfCondition(condition).some(({ subject, property, test }) => {
    if (subject === keyOf(variable))
      return (
        /^(null|falsy|upperBound|tested)$/.test(property) &&
        !find(test, (node) => node.kind === 'call' && !!libraryCall(node, 'borrows'))
      );
    // Go's `errors.Is(err, …)` holds only for an error.
    const isKindOfError = isCall(test, /^(Is|As)$/) && condition.holds;
    const tested = isKindOfError ? child(test, 'argument') : testedIn(test);
    return (
      (isKindOfError || property === 'nonNull') && !!tested && definitionsAt(tested).some(({ node }) => node === assign)
    );
  });
}

function leakOf(call: Node): Match[] {
  const target = holderOf(call);
  const variable = target?.kind === 'list' ? target.children[0] : target;
  const assign = target?.parent;
  if (
    variable?.kind !== 'name' ||
    isThis(variable) ||
    !assign ||
    isErrorVariable(variable) ||
    !isOwnedByFunction(variable, assign)
  )
    return [];
  const uses = usesAfter(variable, call);
  const releaseOf = (use: Node): Node[] =>
    [enclosing(use, 'call')].filter((outer): outer is Node => !!outer && isRelease(outer));
  const takesBlock = call.children.at(-1)?.kind === 'function';
  if (takesBlock || uses.length === MOST_USES) return [];

  const releases = uses.flatMap(releaseOf);
  // A call that the function's own release follows has only borrowed it.
  const isLent = (use: Node): boolean =>
    use.role === 'argument' && releases.some((release) => release.start > use.end && dominates(use, release));
  const handovers = uses.filter((use) => releaseOf(use).length === 0 && escapes(use) && !isLent(use));
  const parts = { resource: variable, source: child(call, 'callee') ?? call };
  if (releases.length === 0 && handovers.length === 0) {
    // A closure that was deferred above, or the next round of a loop, may release it.
    const isReleasedAbove = usesBefore(variable, variable).some((use) => releaseOf(use).length > 0);
    return isReleasedAbove ? [] : [matchAt(call, { ...parts, when: 'and is never released' })];
  }
  const exit = returnSkipping(
    assign,
    [...releases, ...handovers].sort((a, b) => a.start - b.start),
    (step) =>
      'kind' in step ? !writes(step, variable) : !step.condition || !meansFailure(step.condition, assign, variable),
  );
  if (!exit) return [];
  // A test of its own results may be one under which nothing was taken.
  const results = writesOf(assign).map((write) => write.target);
  const outer = child(enclosing(enclosing(exit, 'if') ?? exit, 'if'), 'condition');
  const sure = !results.some((result) => mentions(outer, result));
  const question = `Is \`${variable.name}\` still held when \`${quote(exit)}\` runs?`;
  return [matchAt(exit, { ...parts, when: 'and this return leaves without releasing it' }, judged(sure, question))];
}

export const resourceLeak = sourceTool(
  'resource-leak',
  'A file, socket or allocation is not released on some path.',
  (_, code) => code.all('call').flatMap((call) => (holderOf(call) && libraryCall(call, 'opens') ? leakOf(call) : [])),
);
