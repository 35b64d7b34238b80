import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { bindingOf } from '../../semantic/bindings.ts';
import { decidedBy, holderOf } from '../../semantic/expressions.ts';
import { functionsByName, parametersOf, resultsOf } from '../../semantic/functions.ts';
import { same } from '../../semantic/keys.ts';
import { isCaught, isDiscarded } from '../../semantic/statements.ts';
import { child, find } from '../../syntax/nodes.ts';
import { codeOf, matchAt, quote, replacing, sourceTool } from '../match.ts';
import { accessorKindOf } from '../shared/accessors.ts';

/** Standard methods that are only ever named in order to be called. */
const ACTIONS =
  /^(close|commit|rollback|flush|save|clear|sort|reverse|preventDefault|stopPropagation|raise_for_status|release|cancel)$/;
const HOOK = /^_?use[A-Z]/;
const PREDICATES = /^is(digit|alpha|alnum|numeric|upper|lower|space)$/;

/** The plain function or method of this file that a name always means. */
function functionNamed(use: Node): Node | undefined {
  if (!functionsByName(use.program).has(use.name)) return undefined;
  const [only, other] = bindingOf(use)?.definitions ?? [];
  const fn = only?.kind === 'function' && !other ? only.node : undefined;
  return fn && child(fn, 'body') && !child(fn, 'annotation') && !accessorKindOf(fn) ? fn : undefined;
}

function effectOf(use: Node): string | undefined {
  if (use.role === 'callee' || use.role === 'object' || use.role === 'argument') return undefined;
  if (isDiscarded(use)) {
    const isAction = !!functionNamed(use) || (use.kind === 'member' && ACTIONS.test(use.name ?? ''));
    return isAction && !isCaught(use) ? 'nothing happens' : undefined;
  }
  const holder = use.kind === 'name' && HOOK.test(use.name ?? '') ? holderOf(use) : undefined;
  if (holder?.parent?.declares && bindingOf(use)?.kind === 'import' && !HOOK.test(holder.name ?? ''))
    return `\`${quote(holder)}\` holds the hook and not its result`;
  const decision = decidedBy(use);
  if (!decision || decision.kind === 'case') return undefined;
  const fn = functionNamed(use);
  const isPredicate = fn
    ? resultsOf(fn).length > 0
    : use.kind === 'member' && use.program.language === 'python' && PREDICATES.test(use.name ?? '');
  // `if (this.hook) this.hook()` tests whether it is there.
  const isProbe = !!find(decision.parent, (other) => other.start > use.start && same(other, use));
  return isPredicate && !isProbe ? 'the test is always true' : undefined;
}

export const uncalledFunction = sourceTool(
  'uncalled-function',
  'A function is named as a statement or a condition, and not called.',
  (program, code) =>
    /^(javascript|python)$/.test(traitsOf(program.root).family)
      ? [...code.all('member'), ...code.all('name')].flatMap((use) => {
          const effect = effectOf(use);
          const fn = effect ? functionNamed(use) : undefined;
          const fix = fn && parametersOf(fn).length > 0 ? undefined : replacing(use, `${codeOf(use)}()`);
          return effect ? matchAt(use, { function: use, effect }, { fix }) : [];
        })
      : [],
);
