import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { withWrappers } from '../semantic/expressions.ts';
import { child, children, functionName } from '../syntax/nodes.ts';
import { chooseOverloads } from './arguments.ts';
import { resolveCall } from './calls.ts';
import { implementationsOf, outsideBasesOf, ownerOf } from './hierarchy.ts';
import { referencesOf } from './references.ts';
import { exportTableOf } from './resolve/imports.ts';
import { at } from './resolve/meaning.ts';
import { calleeNode } from './resolve/results.ts';
import type { Site, UseOptions, Uses } from './types.ts';

/** Any other annotation may hand its function to a framework, which calls it. */
const PLAIN_ANNOTATIONS =
  /^(Override|override|staticmethod|classmethod|abstractmethod|Suppress\w*|Deprecated|Nullable|No[nt]Null|Transactional|Throws|JvmStatic|inline|allow|must_use)$/;

const CALLS_BY_NAME =
  /\b(this|exports)\[|\bgetattr\(self|\bglobals\(\)|\bpublic_send\b|\bsend\(:?"\w*#\{|\$this->\{?\$/;

function callAt(site: Site): Site | undefined {
  const node = withWrappers(site.node);
  const call = node.role === 'object' && node.parent?.role === 'callee' ? node.parent.parent : node.parent;
  if (call?.kind === 'call' && calleeNode(call) === node) return at(site, call);
  // In Ruby a method's bare name calls it.
  return traitsOf(node).family === 'ruby' && /^[a-z_]/.test(node.name ?? '') ? site : undefined;
}

/** Exporting a function passes it to no one: its importers are searched too. */
function isExport({ module, node }: Site): boolean {
  const table = exportTableOf(module);
  const literal = node.parent?.kind === 'pair' ? node.parent.parent : node;
  const values: (Node | undefined)[] = [table?.whole, ...(table?.named.values() ?? [])];
  return values.includes(node) || values.includes(literal);
}

/** A function that is a value is in a variable, a field or an export, and was not handed to anything. */
function isStoredUnderName(fn: Site): boolean {
  const { parent, role } = fn.node;
  if (parent?.kind === 'map') return parent.role === 'value' && parent.parent?.kind !== 'pair';
  if (role !== 'value' || isExport(fn)) return role === undefined || role === 'value';
  const target = parent?.kind === 'assign' ? child(parent, 'target') : undefined;
  return target?.kind === 'name' || /^(this|prototype)$/.test(child(target, 'object')?.name ?? '');
}

/** A library, a template or a computed name may lead to it. */
function mayHaveHiddenCallers(fn: Site, owner: Site | undefined): boolean {
  const { module, node } = fn;
  if (children(node, 'annotation').some(({ name = '' }) => !PLAIN_ANNOTATIONS.test(name))) return true;
  if (!isStoredUnderName(fn) || module.source.language !== module.program.language) return true;
  if (node.modifiers.includes('constructor')) return false;
  if (/^__\w+__$|^__(get|set|call|invoke)/.test(node.name ?? '') || CALLS_BY_NAME.test(module.program.text))
    return true;
  const isSealed = node.modifiers.includes('private') || node.modifiers.includes('static');
  return !isSealed && (node.parent?.parent?.op === 'new' || (!!owner && outsideBasesOf(owner).length > 0));
}

/**
 * The calls that may run a function. They are complete if every mention of its name is known to be one of them or to
 * mean something else. Code outside the repository is not counted.
 */
export function callersOf(fn: Site, options?: UseOptions): Uses {
  const owner = ownerOf(fn);
  const isConstructor = !!owner && fn.node.modifiers.includes('constructor');
  const references = referencesOf(isConstructor ? owner : fn, options);
  let complete = references.complete && !mayHaveHiddenCallers(fn, owner);
  if (isConstructor) {
    const subclasses = implementationsOf(owner);
    complete &&= subclasses.complete && subclasses.items.length === 0 && !child(owner.node, 'annotation');
  }
  const items = references.items.flatMap((site) => {
    const call = callAt(site);
    const isStaticUse = isConstructor && site.node.role === 'object' && site.node.parent?.name !== 'class';
    complete &&= !!call || isStaticUse || isExport(site);
    return call && fits(call, fn) ? call : [];
  });
  return { ...references, items, complete, unresolved: references.unresolved.flatMap((site) => callAt(site) ?? []) };
}

/** Whether a call of this name picks this overload, or the one that it overrides. */
function fits(call: Site, fn: Site): boolean {
  const { sites } = resolveCall(call);
  if (sites.some(({ node }) => node === fn.node)) return true;
  const overloads = fn.node.parent?.children.filter(
    (each) => each.kind === 'function' && functionName(each) === fn.node.name,
  );
  const isOverride = !sites.some(({ node }) => node.parent === fn.node.parent && child(node, 'body'));
  return (
    isOverride &&
    (!overloads?.length ||
      chooseOverloads(
        call.node,
        overloads.map((node) => at(fn, node)),
      ).some(({ node }) => node === fn.node))
  );
}
