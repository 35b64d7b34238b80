import type { Node } from '../../languages/program.ts';
import type { Binding } from '../../semantic/bindings.ts';
import type { TypeName } from '../../syntax/types.ts';
import type { Definition, Module, Site } from '../types.ts';

/** A type, and the place whose names it is written in. */
export interface WrittenType {
  type: TypeName;
  site: Site;
}

/** Where a meaning comes from. */
interface Provenance {
  /** The variable or field that holds it. */
  variable?: Definition;
  /** The expression that made it. */
  origin?: Site;
  /** The node of the type that it is declared with. */
  declared?: Site;
  /** Its type, where that has arguments, as `List<User>` does. */
  generic?: WrittenType;
}

export interface Instance extends Provenance {
  kind: 'instance';
  /** A class, or a JavaScript function that is called with `new`. */
  site: Site;
  /** It is of this very class, and of no subclass. */
  exact?: boolean;
  /** As `super` does, it has only what the class inherits. */
  inherited?: boolean;
}

export interface Functions extends Provenance {
  kind: 'function';
  /** Overloads, or one function's definitions for several platforms. */
  sites: Site[];
  receiver?: Instance;
}

export interface ModuleAt extends Provenance {
  kind: 'module';
  location: string;
  /** Any module of its language and project. */
  near: Module;
}

/** What an expression stands for. */
export type Meaning =
  | Instance
  | Functions
  | ModuleAt
  /** `object` is an object literal, and `scope` a namespace with a body. */
  | (Provenance & { kind: 'class' | 'object' | 'scope'; site: Site })
  /** The start of a dotted name. If nothing is declared under it, it is a library's. */
  | (Provenance & { kind: 'namespace'; name: string; near: Module })
  /** Not the project's: something imported, a value of a library's type, or a member of such a value. */
  | (Provenance & { kind: 'library'; is: 'name' | 'value' | 'member' })
  | (Provenance & { kind: 'unknown' });

export const UNKNOWN: Meaning = { kind: 'unknown' };
export const LIBRARY_NAME: Meaning = { kind: 'library', is: 'name' };
export const LIBRARY_VALUE: Meaning = { kind: 'library', is: 'value' };
export const LIBRARY_MEMBER: Meaning = { kind: 'library', is: 'member' };

/** A class's direct bases. */
export interface Bases {
  own: Site[];
  /** The nodes that name those outside the project. */
  outside: Site[];
}

/** Answers one question. The parts of the resolver call one another through it, and it counts their steps. */
export interface Resolver {
  evaluate(site: Site): Meaning;
  /** Of a declaration, an export or an expression. */
  declared(site: Site): Meaning;
  bound(binding: Binding, module: Module): Meaning;
  /** Of a dotted name as seen from a place. A type's name skips variables. */
  named(name: string, from: Site, use?: Use): Meaning;
  /** Undefined where it has no such member. */
  member(object: Meaning, name: string, called?: boolean): Meaning | undefined;
  typed(written: WrittenType): Meaning;
  resultOf(fn: Site, receiver?: Instance): Meaning;
  basesOf(cls: Site): Bases;
  /** What the project passes to a constructor's parameter. */
  injected(parameter: Site): Meaning;
  /** Gives undefined, without doing the work, in a cycle through this key or when the steps are spent. */
  once<Result>(key: object | string, work: () => Result): Result | undefined;
}

export type Use = 'value' | 'callee' | 'type';

export function at({ module }: Site, node: Node): Site {
  return { module, node };
}

export function isOutside({ kind }: Meaning): boolean {
  return kind === 'library' || kind === 'namespace';
}

/** The project declares it, whether or not its value is known. */
export function isOwn(meaning: Meaning | undefined): boolean {
  return !!meaning && (!!meaning.variable || (meaning.kind !== 'unknown' && !isOutside(meaning)));
}

/** The node that tells one meaning from another. */
export function nodeOf(meaning: Meaning): Node | undefined {
  return meaning.kind === 'function' ? meaning.sites[0]?.node : 'site' in meaning ? meaning.site.node : undefined;
}

/** What several ways to a value have in common. */
export function commonMeaning([first = UNKNOWN, ...others]: Meaning[]): Meaning {
  if (others.every((other) => other.kind === first.kind && nodeOf(other) === nodeOf(first))) {
    return others.every(({ origin }) => origin?.node === first.origin?.node) ? first : { ...first, origin: undefined };
  }
  return UNKNOWN;
}
