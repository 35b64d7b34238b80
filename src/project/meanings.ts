import { roleOf } from '../change/role.ts';
import { memo } from '../core/memo.ts';
import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { callsByName } from '../semantic/functions.ts';
import { declaringClass } from '../semantic/scopes.ts';
import { child, functionName } from '../syntax/nodes.ts';
import { fill } from './arguments.ts';
import { cached } from './cache.ts';
import { MOST } from './limits.ts';
import { type Meaning, type Resolver, UNKNOWN, commonMeaning, nodeOf } from './resolve/meaning.ts';
import { BoundedResolver, basesOf } from './resolve/resolver.ts';
import { calleeNode } from './resolve/results.ts';
import { parseFirst, pathsWith, wordPattern } from './search.ts';
import type { Module, Site } from './types.ts';

/** What the project's own code passes to a constructor that declares no type. */
function findInjected({ module, node }: Site): Meaning {
  const fn = node.parent;
  const isDynamic = fn && traitsOf(node).dynamic && !child(node, 'type');
  const cls =
    isDynamic &&
    (fn.modifiers.includes('constructor') ? declaringClass(fn) : fn.program.language === 'javascript' && fn);
  const name = cls && functionName(cls);
  if (!cls || !name || !/^[A-Z]/.test(name)) return UNKNOWN;
  const construction = new RegExp(
    `${cls.kind === 'function' ? 'new [\\w.]*' : ''}${wordPattern(name).source}(\\(|\\.new\\b)`,
  );
  const { tree } = module.project;
  const paths = pathsWith(name, module).items.filter(
    (path) => roleOf(path) !== 'test' && construction.test(tree.read(path) ?? ''),
  );
  if (paths.length > MOST.constructingFiles) return UNKNOWN;
  const passed = parseFirst({ items: paths, complete: true }, module).items.flatMap((other) => {
    const evaluate = (each: Node): Meaning => new BoundedResolver({ basesOf }).evaluate({ module: other, node: each });
    const calls = [name, 'new'].flatMap((word) => callsByName(other.program).get(word) ?? []).slice(0, MOST.mentions);
    return calls
      .filter((call) => calleeNode(call)?.name === name && nodeOf(evaluate(calleeNode(call) ?? call)) === cls)
      .flatMap((call) => fill(call, fn).given.get(node)?.slice(0, 1) ?? [])
      .map(evaluate);
  });
  const meaning = commonMeaning(passed);
  // A plain value says nothing of what the next caller passes.
  const isMade = meaning.kind !== 'library' || meaning.origin?.node.kind === 'call' || meaning.is === 'name';
  return isMade && (meaning.kind !== 'unknown' || meaning.origin?.node.kind === 'call') ? meaning : UNKNOWN;
}

const injectedIn = memo((module: Module) => cached((node: Node) => findInjected({ module, node })));

/** A resolver for one new question. */
export function newResolver(): Resolver {
  return new BoundedResolver({ basesOf, injected: ({ module, node }) => injectedIn(module)(node) });
}

const meaningsIn = memo((module: Module) => cached((node: Node) => newResolver().evaluate({ module, node })));

export function meaningOf({ module, node }: Site): Meaning {
  return meaningsIn(module)(node);
}
