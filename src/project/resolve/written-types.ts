import { traitsOf } from '../../languages/traits.ts';
import { typeText } from '../../semantic/types.ts';
import { child, textOf } from '../../syntax/nodes.ts';
import { type TypeName, parseType } from '../../syntax/types.ts';
import type { Site } from '../types.ts';
import { LIBRARY_VALUE, type Meaning, type Resolver, UNKNOWN, type WrittenType, at, isOutside } from './meaning.ts';

/** These stand for their first argument, whose members they have. */
const TRANSPARENT: Record<string, RegExp> = {
  javascript: /^(Readonly|Partial|Required|NonNullable|InstanceType)$/,
  python: /^(Optional|Union|Annotated|Final|ClassVar|Mapped)$/,
  rust: /^(Arc|Rc|Box|Cow|Pin|Ref|RefMut|\w+Guard|Data|State|Extension)$/,
  c: /^(unique_ptr|shared_ptr|weak_ptr|optional|reference_wrapper)$/,
};
/** These hold their first argument, and other containers their last. */
const HOLDS_FIRST = /^(\w*Result|Option|Optional|Promise|Task|ValueTask|Awaitable|Iterator|Generator|AsyncGenerator)$/;
const PROMISES = /^(Promise|PromiseLike|Task|ValueTask|Awaitable|Coroutine)$/;
/** A type's parameter, or one that any value has. */
const OPEN = /^([A-Z]\d?|T[A-Z][a-z]\w*|any|unknown|Any|Object|object|mixed|dynamic|var|auto|val|_|\||)$|[^\w$.[\]()]/;
const ARRAYS = /^(\[\]|\(\)|map)$/;

export function writtenAt(site: Site): WrittenType {
  return { site, type: parseType(typeText(site.node)) };
}

function lastName({ name }: TypeName): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

/** A value of a type. */
export function typed(written: WrittenType, resolver: Resolver): Meaning {
  const { type, site } = written;
  const { family } = traitsOf(site.node);
  const [held] = type.arguments;
  const generic = held && written;
  if (ARRAYS.test(type.name)) return { ...LIBRARY_VALUE, generic };
  if (held && TRANSPARENT[family]?.test(lastName(type))) return resolver.typed({ site, type: held });
  if (!/^[\w$.]+$/.test(type.name)) return UNKNOWN;

  const meaning = resolver.named(type.name === 'Self' ? 'this' : type.name, site, 'type');
  if (meaning.kind === 'instance' && /^(this|Self)$/.test(type.name)) return meaning;
  if (meaning.kind === 'function' && family === 'javascript') return UNKNOWN;
  // Python names a type by assigning it.
  const assigned = family === 'python' && meaning.kind !== 'class' ? meaning.origin : undefined;
  if (assigned?.node.kind === 'index') {
    return resolver.typed({ site: assigned, type: parseType(textOf(assigned.module.program, assigned.node)) });
  }
  if (meaning.kind !== 'class')
    return isOutside(meaning) && !OPEN.test(type.name) ? { ...LIBRARY_VALUE, generic } : UNKNOWN;

  // Go gives methods to a named type, so there it stays itself.
  const aliased = meaning.site.node.op === 'alias' && family !== 'go' ? child(meaning.site.node, 'type') : undefined;
  if (!aliased) return { kind: 'instance', site: meaning.site, generic };
  const value = resolver.once(aliased, () => resolver.typed(writtenAt(at(meaning.site, aliased)))) ?? UNKNOWN;
  return generic ? { ...value, generic } : value;
}

/** What a list, a map or an optional value holds. With `position`, that item of a tuple. */
export function contentOf({ generic }: Meaning, resolver: Resolver, position?: number): Meaning {
  if (!generic) return UNKNOWN;
  const { type, site } = generic;
  const isTuple = /^(\(\)|[tT]uple)$/.test(type.name);
  const held = type.arguments.at(isTuple ? (position ?? Infinity) : HOLDS_FIRST.test(lastName(type)) ? 0 : -1);
  // Go names its results: `(user *User, err error)`.
  const unnamed = held && isTuple && /^\w+ +\S/.test(held.name) ? parseType(held.name.replace(/^\w+ +/, '')) : held;
  return unnamed ? resolver.typed({ site, type: unnamed }) : UNKNOWN;
}

/** What a loop gives. A loop over a map gives its keys or its entries, except in Go. */
export function elementOf(meaning: Meaning, resolver: Resolver): Meaning {
  const type = meaning.kind === 'library' ? meaning.generic?.type : undefined;
  return type && (type.arguments.length === 1 || type.name === 'map') ? contentOf(meaning, resolver) : UNKNOWN;
}

export function awaited(meaning: Meaning, resolver: Resolver): Meaning {
  if (!meaning.generic || !PROMISES.test(lastName(meaning.generic.type))) return meaning;
  return { ...contentOf(meaning, resolver), declared: meaning.declared };
}
