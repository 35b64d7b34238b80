import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { definitionAt } from '../semantic/bindings.ts';
import { child, children, textOf } from '../syntax/nodes.ts';
import { lacksExport } from './files.ts';
import { ancestry, outsideBasesOf } from './hierarchy.ts';
import { meaningOf, newResolver } from './meanings.ts';
import { ownBindings } from './resolve/classes.ts';
import { filesOf, moduleAt, moduleNamed } from './resolve/imports.ts';
import { type Meaning, at, isOwn } from './resolve/meaning.ts';
import { wordPattern } from './search.ts';
import type { Module, Site } from './types.ts';

export type Access = 'call' | 'field' | 'constant';

/** A name that is asked of something which surely lacks it. */
export interface Absence {
  name: string;
  /** A file's root, a class or an object literal. */
  holder: Site;
  /** The holder's very value is asked, so no subclass can supply the name. */
  exact: boolean;
  /** It is asked of an object of the holder's class, which code may hold under any name. */
  isInstance?: boolean;
  access: Access;
}

/** Code in a class that gives it members which its text does not spell. */
const OPENS_CLASS: Record<string, RegExp> = {
  javascript:
    /\b(assign\w*|definePropert\w+|extend\w*|merge\w*|mixin|defaults|setPrototypeOf)\(\s*(this|self)\b(?!\.)|\b(this|self)\[.*\]\s*=[^=]|new Proxy/,
  python: /__getattr|__dict__|\bsetattr\(\s*(self|cls)\b(?!\.)|metaclass(?!_* *= *(abc\.)?ABCMeta)|__new__|\bvars\(/,
  ruby: /method_missing|define_\w*method|\w+_eval|\w+_exec|delegat|\balias|\.(include|extend|prepend)\b|ClassMethods|class_methods/,
};
/** PHP has a different hook for each kind of member, and none for a constant. */
const OPENS_PHP_CLASS: Record<Access, RegExp | undefined> = {
  call: /function\s+__call|@(method|mixin)/i,
  field: /function\s+__get|@(property|mixin)|\$this->\{?\$|AllowDynamicProperties/i,
  constant: undefined,
};
const OPENS_MODULE =
  /^def __getattr__|\b(globals|exec)\(|\b(locals|vars)\(\)(\[|\.update)|^\S.*\b(locals|vars|setattr)\(|sys\.modules|__path__|global_enum/m;
const ENUM_BASE = /^(\w*Enum|\w*Flag|\w*Choices)$/;
const OF_EVERY_ENUM = /^(cases|from|tryFrom|value)$/;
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

function isOpened({ module, node }: Site, access: Access): boolean {
  const { program } = module;
  const { family } = traitsOf(node);
  if (family === 'php') return !!OPENS_PHP_CLASS[access]?.test(program.text);
  const word = wordPattern(node.name ?? 'class').source;
  const fromOutside = new RegExp(
    `\\b(assign|definePropert\\w+|extend|merge\\w*|\\w*[mM]ixins?|inherits|setPrototypeOf|setattr)\\(\\s*${word}|${word}(\\.prototype)?\\[.*\\]\\s*=[^=]|${word}\\.prototype\\s*=|namespace ${word}`,
  );
  const isDecorated = children(node, 'annotation').some(({ name = '' }) => !/^(dataclass|unique)$/.test(name));
  const code = family === 'ruby' ? program.text : textOf(program, node);
  return isDecorated || (OPENS_CLASS[family]?.test(code) ?? true) || fromOutside.test(program.text);
}

function isPlain(cls: Site, access: Access): boolean {
  const { kind, op = '', program } = cls.node;
  const isClass = kind === 'class' && /^(class|module|trait|interface|enum)$/.test(op);
  return isClass && program.errors.length === 0 && !isOpened(cls, access);
}

function isClosedClass(cls: Site, access: Access): boolean {
  // A library's interface has constants, and methods that an abstract class may leave to others.
  const implementsAll = cls.node.op === 'enum' || (access !== 'constant' && !cls.node.modifiers.includes('abstract'));
  const isHarmless = ({ node }: Site): boolean => node.op === 'implements' && implementsAll;
  return outsideBasesOf(cls).every(isHarmless) && ancestry(cls).every((each) => isPlain(each, access));
}

/** A library's base class does not add to an enum, or to a series of constants such as `STATUS_…` that a class spells out. */
function lacksConstant(cls: Site, name: string): boolean {
  const lineage = ancestry(cls);
  const names = lineage.flatMap(({ node }) => [...ownBindings(node).keys()]);
  const series = /^[A-Z]+_/.exec(name)?.[0];
  const isListed =
    outsideBasesOf(cls).some(({ node }) => ENUM_BASE.test(node.name ?? '')) ||
    (!!series && names.filter((other) => other.startsWith(series)).length > 1);
  return isListed && !names.includes(name) && lineage.every((each) => isPlain(each, 'constant'));
}

function isClosedLiteral({ module, node }: Site): boolean {
  const hasFixedName = (entry: Node): boolean => !!entry.name && !textOf(module.program, entry).startsWith('[');
  return traitsOf(node).family === 'javascript' && node.children.length > 0 && node.children.every(hasFixedName);
}

function absenceIn(holder: Meaning, name: string, access: Access): Absence | undefined {
  if (OF_EVERY_OBJECT.test(name) || name.startsWith('$')) return undefined;
  const isKnown =
    holder.kind === 'module' || holder.kind === 'class' || holder.kind === 'instance' || holder.kind === 'object';
  if (!isKnown) return undefined;
  const member = newResolver().member(holder, name, access === 'call');
  if (holder.kind === 'module') {
    const module = member ? undefined : closedModule(holder, name);
    return module && { name, access, holder: { module, node: module.program.root }, exact: true };
  }
  const { site, kind } = holder;
  if (isOwn(member) || (site.node.op === 'enum' && OF_EVERY_ENUM.test(name))) return undefined;
  const isLacking = member
    ? kind === 'class' && access === 'constant' && lacksConstant(site, name)
    : kind === 'object'
      ? isClosedLiteral(site)
      : isClosedClass(site, access);
  const isInstance = holder.kind === 'instance';
  return isLacking ? { name, access, holder: site, isInstance, exact: !isInstance || !!holder.exact } : undefined;
}

export function absenceInInstance(cls: Site, name: string, access: Access): Absence | undefined {
  return absenceIn({ kind: 'instance', site: cls }, name, access);
}

function accessOf(node: Node): Access {
  if (node.role === 'callee') return 'call';
  const isConstant = traitsOf(node).family === 'php' ? node.op === '::' : /^[A-Z][A-Z\d_]+$/.test(node.name ?? '');
  return isConstant ? 'constant' : 'field';
}

/** For an import, a re-export, a member, or an entry of a destructuring pattern. */
export function absenceAt(site: Site): Absence | undefined {
  const { node } = site;
  if (node.kind === 'import' || node.kind === 'export') {
    return node.op && node.module ? absenceIn(moduleNamed(node.module, site), node.op, 'field') : undefined;
  }
  const target = node.kind === 'pair' ? child(node, 'value') : undefined;
  const definition = target && definitionAt(target);
  const object =
    definition?.kind === 'assignment' && definition.path.length === 1 ? definition.value : child(node, 'object');
  const absence = object && node.name ? absenceIn(meaningOf(at(site, object)), node.name, accessOf(node)) : undefined;
  // These mean whichever subclass the method was called on.
  const isLate = absence?.holder.node.kind === 'class' && /^(static|this|cls|class)$/.test(object?.name ?? '');
  return isLate ? { ...absence, exact: false } : absence;
}
