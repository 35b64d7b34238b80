import { lookUp } from '../../semantic/bindings.ts';
import { functionsByName } from '../../semantic/functions.ts';
import { child } from '../../syntax/nodes.ts';
import { receiverParameter } from '../arguments.ts';
import { MOST } from '../limits.ts';
import { pathsDeclaring } from '../search.ts';
import type { Site } from '../types.ts';
import { isSameClass, lineageOf } from './classes.ts';
import { moduleAt } from './imports.ts';
import { type Meaning, type Resolver, at } from './meaning.ts';
import { inNamespaces } from './names.ts';
import { writtenAt } from './written-types.ts';

function candidates(site: Site, resolver: Resolver): Site[] {
  const { module, node } = site;
  const name = node.name ?? '';
  if (module.program.language === 'kotlin') {
    const binding = lookUp(name, node);
    const isVisible = binding?.kind === 'import' || binding?.kind === 'function';
    const meaning = isVisible ? resolver.bound(binding, module) : inNamespaces(name, site, resolver, 'callee');
    return meaning?.kind === 'function' ? meaning.sites : [];
  }
  if (module.program.language !== 'csharp') return [];
  return pathsDeclaring(name, module)
    .items.slice(0, MOST.candidates)
    .flatMap((path) => moduleAt(path, module) ?? [])
    .flatMap((other) => (functionsByName(other.program).get(name) ?? []).map((fn) => ({ module: other, node: fn })));
}

/** The extension functions of Kotlin or C# that a member of an object may be. */
export function extensionOf(site: Site, object: Meaning, resolver: Resolver): Meaning | undefined {
  if (site.node.role !== 'callee' || object.kind === 'class' || object.kind === 'namespace') return undefined;
  const sites = candidates(site, resolver).filter((fn) => {
    const type = child(receiverParameter(fn.node), 'type');
    if (!type) return false;
    const extended = resolver.typed(writtenAt(at(fn, type)));
    if (extended.kind !== 'instance') return true;
    if (object.kind !== 'instance') return object.kind === 'unknown';
    return lineageOf(object.site, resolver).some((cls) => isSameClass(cls, extended.site));
  });
  return sites.length > 0 ? { kind: 'function', sites } : undefined;
}
