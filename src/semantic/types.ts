import { memo } from '../core/memo.ts';
import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { child, children, dottedName, textOf } from '../syntax/nodes.ts';
import { type TypeName, parseType } from '../syntax/types.ts';
import {
  type Binding,
  type Definition,
  assignmentsOf,
  bindingOf,
  classNamed,
  classOf,
  lookUp,
  memberOf,
} from './bindings.ts';
import { bounded } from './bounded.ts';
import { isCoalescing, sidesOf } from './expressions.ts';
import { baseName } from './scopes.ts';

export interface Type {
  /** Such as `List`. Arrays and slices are `Array`, and literals are `string`, `number` and `boolean`. */
  name: string;
  /** Such as `java.util.List`, or as it is written where no import explains it. */
  qualified: string;
  arguments: Type[];
  nullable: boolean;
  /** Its class, if that is in this file. */
  definition: Node | undefined;
}

const INFERRED = /^(var|auto|val|let|_)$/;
/** These say nothing about a value. */
const VAGUE = /^(any|unknown|Any|Object|object|mixed|dynamic|void|interface ?\{\}|\||\(\))$|^[{(]/;
const COMPARISON = /^([<>]=?|[!=]==?|!?instanceof|(not )?in)$/;
const PYTHON_WRAPPERS = /(^|\.)(Optional|Union|Annotated|Final|ClassVar|Mapped)$/;
const PROMISES = /^(Promise|Task|ValueTask|Awaitable)$/;

function plain(name: string): Type {
  return { name, qualified: name, arguments: [], nullable: false, definition: undefined };
}

function resolved({ name: path, arguments: inner, nullable }: TypeName, from: Node): Type {
  const [held] = inner;
  if (held && traitsOf(from).family === 'python' && PYTHON_WRAPPERS.test(path)) {
    const admitsNone = path.endsWith('Optional') || inner.some(({ name }) => name === 'None');
    return { ...resolved(held, from), ...(admitsNone && { nullable: true }) };
  }
  const [first = '', ...rest] = path === '[]' ? ['Array'] : path.split('.');
  const imported = lookUp(first, from)?.definitions.find(({ kind }) => kind === 'import')?.node.value;
  const name = rest.at(-1) ?? first;
  const isSelf = name === 'this' || traitsOf(from).selfNames.includes(name);
  const outer = isSelf ? classOf(from) : imported ? undefined : classNamed(first, from);
  const definition = rest.reduce((owner, part) => owner && memberOf(owner, part)?.definitions[0]?.node, outer);
  return {
    name: (isSelf && definition?.name) || name,
    qualified: (isSelf && definition?.name) || [imported?.replace(/^node:/, '') ?? first, ...rest].join('.'),
    arguments: inner.map((argument) => resolved(argument, from)),
    nullable,
    definition,
  };
}

function typeNamed(written: string, from: Node): Type | undefined {
  const parsed = parseType(written);
  return parsed.name && !INFERRED.test(parsed.name) ? resolved(parsed, from) : undefined;
}

/** The text of a node that stands for a type. */
export function typeText(type: Node | undefined): string {
  return type ? (type.value ?? textOf(type.program, type)) : '';
}

const writtenType = memo((type: Node) => typeNamed(typeText(type), type));

/** The type that a parameter, a variable or a cast is declared with, or that a function is declared to return. */
export function declaredType(declaration: Node | undefined): Type | undefined {
  const type = child(declaration, 'type');
  return type && writtenType(type);
}

export function baseTypes(definition: Node): Type[] {
  return children(definition, 'base').flatMap((base) => typeNamed(base.value ?? baseName(base), definition) ?? []);
}

export function isVague(type: Type | undefined): boolean {
  return !type || VAGUE.test(type.name);
}

function instanceOf(definition: Node | undefined): Type | undefined {
  return definition?.name ? { ...plain(definition.name), definition } : undefined;
}

/** The field or method that a name or member means, also where that depends on the type of its object. */
export function symbolOf(node: Node | undefined): Binding | undefined {
  const known = bindingOf(node);
  if (known || node?.kind !== 'member') return known;
  const owner = typeOf(child(node, 'object'))?.definition;
  return owner && memberOf(owner, node.name ?? '', node.role === 'callee');
}

/** The type that a variable, parameter or field is declared with. */
export const declaredTypeOf = memo((binding: Binding): Type | undefined => {
  const type = binding.definitions.find((definition) => definition.type)?.type;
  return type && writtenType(type);
});

function assignedType({ kind, value, path }: Definition): Type | undefined {
  if (kind === 'element') {
    const collection = typeOf(value);
    // Go's `range` gives the index or key first.
    const isValue = value && traitsOf(value).pairedResults ? path[0] === 1 : path.length === 0;
    return isValue && (path.length > 0 || collection?.arguments.length === 1)
      ? collection?.arguments.at(-1)
      : undefined;
  }
  if (path.length === 0) return typeOf(value);
  const [position] = path;
  const tuple = path.length === 1 && typeof position === 'number' ? typeOf(value) : undefined;
  return tuple?.name === '()' ? tuple.arguments[position as number] : undefined;
}

const typeOfBinding = bounded<Binding, Type | undefined>(undefined, (binding) => {
  const declared = declaredTypeOf(binding);
  if (!isVague(declared)) return declared;
  const [first, ...others] = assignmentsOf(binding).map(assignedType);
  return first && others.every((other) => other?.qualified === first.qualified) ? first : declared;
});

function resultType(call: Node): Type | undefined {
  const callee = child(call, 'callee');
  const isRubyNew = call.op === 'new' && call.name === 'new';
  const constructed = isRubyNew ? child(callee, 'object') : callee;
  const symbol = symbolOf(constructed);
  if (symbol?.kind === 'class') return instanceOf(symbol.definitions[0]?.node);
  // Only the capital shows that such a call constructs.
  const looksLikeClass = traitsOf(call).constructsByCall && /^[A-Z][^_]*$/.test(call.name ?? '');
  if (constructed && (call.op === 'new' || (looksLikeClass && symbol?.kind !== 'function'))) {
    if (symbol && symbol.kind !== 'import' && symbol.kind !== 'function')
      return typeNamed(constructed.name ?? '', call);
    return typeNamed(constructed.value ?? dottedName(constructed) ?? '', call);
  }
  const definition = symbol?.definitions[0]?.value;
  return definition?.kind === 'function' ? declaredType(definition) : undefined;
}

function binaryType(node: Node): Type | undefined {
  if (COMPARISON.test(node.op ?? '')) return plain('boolean');
  const [left, right] = sidesOf(node).map(typeOf);
  if (isCoalescing(node) || node.op === '||') return right ?? (left && { ...left, nullable: false });
  const isText =
    node.op === '.' || (node.op === '+' && [left, right].some((side) => /^str(ing)?$/i.test(side?.name ?? '')));
  return isText ? plain('string') : left?.name === right?.name ? left : undefined;
}

/** The declared type of an expression, or else what its file lets us infer. */
export const typeOf = bounded<Node, Type | undefined>(undefined, (node): Type | undefined => {
  switch (node.kind) {
    case 'string':
    case 'number':
    case 'boolean':
      return plain(node.kind);
    case 'name':
    case 'member':
    case 'parameter': {
      if (node.kind === 'name' && node.name === 'this') return instanceOf(classOf(node));
      const symbol = symbolOf(node);
      return symbol && typeOfBinding(symbol);
    }
    case 'call':
      return resultType(node);
    case 'cast':
      return isVague(declaredType(node)) ? typeOf(child(node, 'value')) : declaredType(node);
    case 'map':
    case 'list':
      return declaredType(node) ?? (node.kind === 'list' ? plain('Array') : undefined);
    case 'index':
      return typeOf(child(node, 'object'))?.arguments.at(-1);
    case 'await': {
      const type = typeOf(child(node, 'value'));
      return PROMISES.test(type?.name ?? '') ? type?.arguments[0] : type;
    }
    case 'unary': {
      if (node.op === '!') return plain('boolean');
      const type = /^(!!|[-+*&~]|\+\+|--)$/.test(node.op ?? '') ? typeOf(node.children[0]) : undefined;
      return type && { ...type, nullable: false };
    }
    case 'binary':
      return binaryType(node);
    case 'assign':
      return typeOf(child(node, 'value'));
    case 'if': {
      const [then, otherwise] = [typeOf(child(node, 'then')), typeOf(child(node, 'else'))];
      return then?.qualified === otherwise?.qualified ? then : undefined;
    }
    default:
      return undefined;
  }
});
