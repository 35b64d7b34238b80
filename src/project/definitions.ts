import type { Node } from '../languages/program.ts';
import { functionName } from '../syntax/nodes.ts';
import { meaningOf, newResolver } from './meanings.ts';
import { filesOf, moduleAt, wholeOf } from './resolve/imports.ts';
import type { Meaning } from './resolve/meaning.ts';
import { writtenAt } from './resolve/written-types.ts';
import type { Definition, Module, Site } from './types.ts';

/** Of a function or a class. */
export function definitionAt({ module, node }: Site): Definition {
  return { module, node, name: functionName(node) ?? '', kind: node.kind === 'class' ? 'class' : 'function' };
}

export function definitionOfMeaning(given: Meaning | undefined): Definition | undefined {
  const meaning = given && wholeOf(given, newResolver());
  const site = meaning?.kind === 'function' ? meaning.sites[0] : meaning?.kind === 'class' ? meaning.site : undefined;
  if (site) return definitionAt(site);
  if (meaning?.kind === 'scope') return { ...meaning.site, name: meaning.site.node.name ?? '', kind: 'module' };
  if (given?.kind !== 'module') return given?.variable;
  const [path] = filesOf(given);
  const module = path === undefined ? undefined : moduleAt(path, given.near);
  return module && { module, node: module.program.root, name: given.location, kind: 'module' };
}

/** What a name, a member, an import or a type means, in whichever file. */
export function definitionOf(module: Module, node: Node): Definition | undefined {
  return definitionOfMeaning(meaningOf({ module, node }));
}

/** The expression that made a value, or the import by which it came from a library. */
export function valueOf(module: Module, node: Node): Site | undefined {
  const meaning = meaningOf({ module, node });
  const whole = wholeOf(meaning, newResolver());
  return whole.origin ?? meaning.origin;
}

/** The node of the type that a variable, a field or a call's result is declared with. */
export function declaredTypeOf(module: Module, node: Node): Site | undefined {
  return meaningOf({ module, node }).declared;
}

/** The project's class that a value is an instance of. For a type's node, the class of its values. */
export function classOf(module: Module, node: Node): Definition | undefined {
  const resolver = newResolver();
  const site = { module, node };
  const meaning = node.kind === 'type' ? resolver.typed(writtenAt(site)) : wholeOf(meaningOf(site), resolver);
  return meaning.kind === 'instance' ? definitionAt(meaning.site) : undefined;
}
