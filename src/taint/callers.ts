import { memo } from '../core/memo.ts';
import { isPackageEntry } from '../frameworks/application.ts';
import { CALLBACK_NAME } from '../frameworks/guesses.ts';
import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { type Found, type Module, type Site, callersOf } from '../project/index.ts';
import { bindingOf, unitOf } from '../semantic/bindings.ts';
import { child, functionName } from '../syntax/nodes.ts';
import type { Budget } from './budget.ts';
import { remember } from './remember.ts';
import type { Doubt } from './value.ts';

const MAX_CALLERS = 24;

function isVisibleInJavaScript(definition: Node): boolean {
  const holder = definition.role === 'value' && definition.parent?.kind === 'assign' ? definition.parent : definition;
  const binding = bindingOf(holder === definition ? definition : child(holder, 'target'));
  if (!binding || binding.owner || holder.modifiers.includes('export')) return true;
  // One that is handed to something, as to `module.exports`, can be called from anywhere.
  const uses = binding.references.filter(({ role }) => role !== 'target');
  return uses.length === 0 || uses.some(({ role }) => role !== 'callee');
}

/** Whether code outside its file may call a function. */
export function isPublic(definition: Node): boolean {
  const { modifiers, role, parent } = definition;
  const name = functionName(definition) ?? '';
  if (role === 'argument' || role === 'callee' || modifiers.includes('private')) return false;
  if (parent?.kind === 'pair' && CALLBACK_NAME.test(name)) return false;
  switch (traitsOf(definition).family) {
    case 'javascript':
      return !name.startsWith('#') && isVisibleInJavaScript(definition);
    case 'python':
      return !/^_[^_]/.test(name) && unitOf(definition).kind === 'file';
    case 'go':
      return /^[A-Z]/.test(name);
    case 'rust':
      return modifiers.includes('pub');
    case 'c':
      return !modifiers.includes('static');
    case 'csharp':
      return modifiers.includes('public') || modifiers.includes('protected');
    default:
      return !modifiers.includes('internal');
  }
}

/** With the files that were parsed to find them. */
type Callers = Found<Site> & { read: Module[] };

const callersIn = memo<Module, Map<Node, Callers>>(() => new Map());

/** The calls of a function, without those that tests make. */
export function realCallersOf({ module, node }: Site): Callers {
  return remember(callersIn(module), node, () => {
    const isAnonymous = node.kind !== 'function' || (node.role === 'argument' && !node.name);
    if (isAnonymous) return { items: [], complete: false, read: [] };
    const { items, complete, read } = callersOf({ module, node }, { skipsTests: true });
    return { items: items.slice(0, MAX_CALLERS), complete: complete && items.length <= MAX_CALLERS, read };
  });
}

/** Undefined where the budget is spent. */
export function callersWithin(budget: Budget, definition: Site): Callers | undefined {
  if (budget.isSpent) return undefined;
  const callers = realCallersOf(definition);
  for (const module of callers.read) budget.read(module);
  return callers;
}

/** How doubtful it is that unknown code passes a function its arguments. Undefined where its callers decide. */
export function exposureOf(definition: Site): Doubt | undefined {
  const { items, complete } = realCallersOf(definition);
  if (!isPublic(definition.node) && (items.length > 0 || !isUncalledExport(definition.node))) return undefined;
  const isCalledElsewhere = items.some(({ module }) => module !== definition.module);
  if (isCalledElsewhere && isPackageEntry(definition.module)) return 0;
  // An export that no other file uses is there for other projects.
  const isForOthers = !isCalledElsewhere && (items.length === 0 || traitsOf(definition.node).family === 'javascript');
  if (complete && !isForOthers) return undefined;
  return isCalledElsewhere ? 2 : 0;
}

/** Nothing in its file calls it, so the rest of its package or program must. */
function isUncalledExport({ role, name, modifiers }: Node): boolean {
  return (
    !!name && role !== 'argument' && role !== 'callee' && !modifiers.includes('private') && !CALLBACK_NAME.test(name)
  );
}
