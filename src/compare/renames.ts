import type { Node } from '../languages/program.ts';
import { type Binding, bindingOf, isLocal } from '../semantic/bindings.ts';
import { nodesOf } from '../semantic/uses.ts';
import { children } from '../syntax/nodes.ts';
import { type Features, countFeatures, pairSimilar } from './similarity.ts';

/** How alike the uses of two variables must be for one to be the other under a new name. */
const LEAST_SIMILARITY = 0.4;

function localsOf(routine: Node): Binding[] {
  const all = new Set(nodesOf(routine).map((node) => (node.kind === 'member' ? undefined : bindingOf(node))));
  return [...all].filter((binding): binding is Binding => isLocal(binding) || binding?.kind === 'variable');
}

function describe(node: Node | undefined): string {
  return node ? `${node.kind} ${node.op ?? ''} ${isLocal(bindingOf(node)) ? '' : (node.name ?? node.value ?? '')}` : '';
}

/** Where a variable's value comes from and how it is used. */
function featuresOf({ definitions, references }: Binding): Features {
  return countFeatures([
    ...definitions.map(({ kind, value, path }) => `${kind} ${path.join()} ${describe(value)}`),
    // How it is defined says more than any one use.
    ...definitions.map(
      ({ kind, node }) => `${kind} ${kind === 'parameter' ? children(node.parent, 'parameter').indexOf(node) : ''}`,
    ),
    ...references.map(({ role, parent }) => `${role} ${describe(parent)}`),
  ]);
}

/** The new name of each variable and parameter that was renamed between two versions of a routine. */
export function renamedBindings(before: Node, after: Node): Map<Binding, string> {
  const [olds, news] = [localsOf(before), localsOf(after)];
  const onlyIn = (own: Binding[], others: Binding[]): Binding[] => {
    const names = new Set(others.map(({ name }) => name));
    return own.filter(({ name }) => !names.has(name));
  };
  const [removed, added] = [onlyIn(olds, news), onlyIn(news, olds)];
  const renames = new Map<Binding, string>();
  const [oldParameters, newParameters] = [children(before, 'parameter'), children(after, 'parameter')];
  for (const [index, parameter] of oldParameters.length === newParameters.length ? oldParameters.entries() : []) {
    const [older, newer] = [bindingOf(parameter), bindingOf(newParameters[index])];
    if (older && newer && removed.includes(older) && added.includes(newer)) renames.set(older, newer.name);
  }
  const taken = new Set(renames.values());
  const rest = [removed.filter((older) => !renames.has(older)), added.filter(({ name }) => !taken.has(name))] as const;
  for (const [older, newer] of pairSimilar(...rest, featuresOf, LEAST_SIMILARITY)) renames.set(older, newer.name);
  return renames;
}
