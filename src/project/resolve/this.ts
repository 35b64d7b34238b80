import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { classOf } from '../../semantic/bindings.ts';
import { child, enclosing } from '../../syntax/nodes.ts';
import type { Site } from '../types.ts';
import { receiverName } from './declarations.ts';
import { LIBRARY_VALUE, type Meaning, type Resolver, UNKNOWN, at, isOutside } from './meaning.ts';

const SUPER: Record<string, string> = { csharp: 'base', php: 'parent', rust: '', go: '', c: '' };

export function isSuper(name: string | undefined, node: Node): boolean {
  return name === (SUPER[traitsOf(node).family] ?? 'super');
}

/** JavaScript and Ruby keep a class's own methods apart from those of its instances. */
export function separatesStatics(node: Node): boolean {
  return /^(javascript|ruby)$/.test(traitsOf(node).family);
}

export function isStatic(member: Node): boolean {
  const declaration = (member.role === 'value' && member.parent) || member;
  return declaration.modifiers.includes('static') || member.parent?.parent?.syntax === 'singleton_class';
}

function instanceOf(cls: Meaning): Meaning {
  return cls.kind === 'class' ? { kind: 'instance', site: cls.site } : isOutside(cls) ? LIBRARY_VALUE : UNKNOWN;
}

/** What `this` is in a JavaScript function that no class holds. */
function looseThis(site: Site, resolver: Resolver): Meaning {
  let fn = enclosing(site.node, 'function');
  while (fn?.syntax === 'arrow_function') fn = enclosing(fn, 'function');
  const holder = fn?.role === 'value' ? fn.parent : fn;
  if (!fn || !holder) return UNKNOWN;
  if (holder.parent?.kind === 'map') return { kind: 'object', site: at(site, holder.parent) };
  const target = holder.kind === 'assign' ? child(holder, 'target') : undefined;
  const object = child(target, 'object');
  if (object && !/^[A-Z]/.test(target?.name ?? '')) return resolver.evaluate(at(site, object));
  return /^[A-Z]/.test(fn.name ?? target?.name ?? '') ? { kind: 'instance', site: at(site, fn) } : UNKNOWN;
}

/** The objects whose members a bare name may mean, innermost first. The first is `this`. */
export function* receiversAt(site: Site, resolver: Resolver): Generator<Meaning> {
  const { node } = site;
  if (traitsOf(node).family === 'javascript' && !classOf(node)) return yield looseThis(site, resolver);
  let inStatic = false;
  for (let [inner, outer] = [node, node.parent]; outer; [inner, outer] = [outer, outer.parent]) {
    inStatic ||= separatesStatics(node) && isStatic(outer);
    const written = outer.kind === 'function' && inner.role !== 'object' ? receiverName(outer) : undefined;
    // The body of Java's `new Base() { … }`.
    const anonymous = outer.op === 'new' && inner.kind === 'block' ? child(outer, 'callee') : undefined;
    if (written) yield instanceOf(resolver.named(written, at(site, outer), 'type'));
    else if (anonymous) yield instanceOf(resolver.evaluate(at(site, anonymous)));
    else if (outer.kind === 'class' && inner.role !== 'base' && outer.syntax !== 'singleton_class') {
      const cls = resolver.declared(at(site, outer));
      yield inStatic ? cls : instanceOf(cls);
      // A Ruby class does not see the methods of the modules around it.
      if (separatesStatics(node)) return;
    }
  }
}

export function thisAt(site: Site, resolver: Resolver): Meaning {
  const [first = UNKNOWN] = receiversAt(site, resolver);
  return first;
}
