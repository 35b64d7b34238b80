import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { definitionAt } from '../semantic/bindings.ts';
import { child, children, textOf } from '../syntax/nodes.ts';
import { lacksExport } from './files.ts';
import { ancestry, outsideBasesOf } from './hierarchy.ts';
import { meaningOf, newResolver } from './meanings.ts';
import { filesOf, moduleAt, moduleNamed } from './resolve/imports.ts';
import { type Meaning, at } from './resolve/meaning.ts';
import type { Module, Site } from './types.ts';

/** A name that is asked of something which surely lacks it. */
export interface Absence {
  name: string;
  /** A file's root, a class or an object literal. */
  holder: Site;
  /** The holder's very value is asked, so no subclass can supply the name. */
  exact: boolean;
}

/** Code that gives a class members which its text does not spell. */
const OPENS_CLASS: Record<string, RegExp> = {
  javascript:
    /\b(assign|definePropert\w+|extend|merge\w*|mixin|defaults|inherits|setPrototypeOf)\(\s*(this|self|[A-Z]\w*)\b|\b(this|self|prototype)\[|new Proxy|\.prototype\s*=/,
  python: /__getattr|__dict__|\bsetattr\(|__slots__|metaclass|__new__|\bvars\(/,
  php: /function\s+__(call|get)|@(method|property|mixin)|->\{?\$|AllowDynamicProperties/i,
  ruby: /method_missing|define_\w*method|\w+_eval|\w+_exec|delegat|\balias|\.(include|extend|prepend)\b|ClassMethods|class_methods/,
};
const OPENS_MODULE = /^def __getattr__|\b(globals|locals|vars|exec|setattr)\(|sys\.modules|__path__|global_enum/m;
const OF_EVERY_OBJECT =
  /^(__\w+__|constructor|prototype|toString|toLocaleString|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable|name|length|call|apply|bind|class|mro)$/;

function closedModule(meaning: Meaning, name: string): Module | undefined {
  if (meaning.kind !== 'module') return undefined;
  const [path, other] = filesOf(meaning);
  const module = path === undefined || other ? undefined : moduleAt(path, meaning.near);
  if (!module || /\.(pyi|vue|svelte|d\.\w+)$/.test(module.path)) return undefined;
  // The default of a CommonJS module is all of it.
  if (name === 'default' && /\bexports\b|\bexport\s*=/.test(module.program.text)) return undefined;

  const isOpen = module.program.language === 'python' && OPENS_MODULE.test(module.program.text);
  return !isOpen && lacksExport(module, name) ? module : undefined;
}

function isClosedClass(cls: Site): boolean {
  const opens = OPENS_CLASS[traitsOf(cls.node).family];
  const isPlain = ({ module, node }: Site): boolean =>
    node.kind === 'class' &&
    /^(class|module|trait|interface)$/.test(node.op ?? '') &&
    children(node, 'annotation').every(({ name }) => name === 'dataclass') &&
    module.program.errors.length === 0 &&
    !opens?.test(module.program.text);
  return !!opens && outsideBasesOf(cls).every(({ node }) => node.op === 'implements') && ancestry(cls).every(isPlain);
}

function isClosedLiteral({ module, node }: Site): boolean {
  const hasFixedName = (entry: Node): boolean => !!entry.name && !textOf(module.program, entry).startsWith('[');
  return traitsOf(node).family === 'javascript' && node.children.length > 0 && node.children.every(hasFixedName);
}

function absenceIn(holder: Meaning, name: string, called: boolean): Absence | undefined {
  if (OF_EVERY_OBJECT.test(name) || name.startsWith('$')) return undefined;
  const isKnown =
    holder.kind === 'module' || holder.kind === 'class' || holder.kind === 'instance' || holder.kind === 'object';
  if (!isKnown || newResolver().member(holder, name, called) !== undefined) return undefined;
  if (holder.kind === 'module') {
    const module = closedModule(holder, name);
    return module && { name, holder: { module, node: module.program.root }, exact: true };
  }
  const isClosed = holder.kind === 'object' ? isClosedLiteral(holder.site) : isClosedClass(holder.site);
  return isClosed ? { name, holder: holder.site, exact: holder.kind !== 'instance' || !!holder.exact } : undefined;
}

/** For an import, a re-export, a member, or an entry of a destructuring pattern. */
export function absenceAt(site: Site): Absence | undefined {
  const { node } = site;
  if (node.kind === 'import' || node.kind === 'export') {
    return node.op && node.module ? absenceIn(moduleNamed(node.module, site), node.op, false) : undefined;
  }
  const target = node.kind === 'pair' ? child(node, 'value') : undefined;
  const definition = target && definitionAt(target);
  const object =
    definition?.kind === 'assignment' && definition.path.length === 1 ? definition.value : child(node, 'object');
  return object && node.name ? absenceIn(meaningOf(at(site, object)), node.name, node.role === 'callee') : undefined;
}
