import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { type Site, classOf as projectClassOf, declaredTypeOf, outsideBasesOf, valueOf } from '../project/index.ts';
import { type Binding, assignmentsOf, bindingOf, classOf, isThis, unitOf } from '../semantic/bindings.ts';
import { bounded } from '../semantic/bounded.ts';
import { baseOf, isLiteral, unwrap } from '../semantic/expressions.ts';
import { branchValues } from '../semantic/functions.ts';
import { qualifiedName } from '../semantic/names.ts';
import type { Path } from '../semantic/patterns.ts';
import { baseTypes, declaredType } from '../semantic/types.ts';
import { child } from '../syntax/nodes.ts';
import { handlerModelOf, roleOf } from './handlers.ts';
import { SOURCES } from './kinds.ts';
import { modelsOf } from './models.ts';
import { operandsOf } from './operands.ts';
import type { Name } from './patterns.ts';
import type { RouteModel } from './schema.ts';

const NONE: readonly Name[] = [];
const MAX_NAMES = 6;
const MAX_LENGTH = 200;
const MAX_FAR_STEPS = 6;
const GIVES_ELEMENT = /^(each|on|click|change|hover|key\w+|addEventListener)$/;

const sure = (path: string): Name => ({ path, guess: false });
/** The prefix keeps a variable from being taken for the global of that name. */
const spelt = (name: string | undefined): Name => ({ path: `local.${name?.replace(/^[@#]+/, '')}`, guess: true });

export function extended(names: readonly Name[], suffix: string): Name[] {
  return names.map(({ path, guess }) => ({ path: path.slice(-MAX_LENGTH) + suffix, guess }));
}

function suffixOf(path: Path): string {
  return path.map((step) => (typeof step === 'string' && /^\w/.test(step) ? `.${step}` : '[]')).join('');
}

/** What a member, an index or a call adds to the name of its base. */
function stepOf(node: Node): string {
  const key = child(node, 'key');
  if (node.kind === 'index') return key?.kind === 'string' && isLiteral(key) ? `.${key.value}` : '[]';
  // Compilers reach a module through `default`.
  if (node.kind === 'member' && node.name === 'default' && node.program.language === 'javascript') return '';
  return node.kind === 'member' ? `.${node.name}` : node.kind === 'call' ? '()' : '';
}

export const handlerModel = bounded<Node, RouteModel | undefined>(undefined, (definition) =>
  handlerModelOf(definition, namesOf),
);

export function namesOfRole(role: string | undefined): Name[] {
  return role && !(role in SOURCES) ? [sure(`${role}()`)] : [];
}

const namesOfBinding = bounded<Binding, readonly Name[]>(NONE, (binding) => {
  if (binding.kind === 'function' || binding.kind === 'class') return [spelt(binding.name)];
  const [first] = binding.definitions;
  if (first?.kind === 'parameter' && first.node.parent) {
    const role = roleOf(first.node, handlerModel(first.node.parent));
    return [...extended(namesOfRole(role), suffixOf(first.path)), spelt(binding.name)];
  }
  const values = assignmentsOf(binding);
  // Code that builds the object itself contradicts the variable's name.
  const isBuilt = values.length > 0 && values.every(({ value, path }) => path.length === 0 && isOwnValue(value));
  const assigned = values
    .slice(0, 2)
    .flatMap(({ value, path, kind }) => extended(namesOf(value), (kind === 'element' ? '[]' : '') + suffixOf(path)));
  return isBuilt ? NONE : [...assigned.slice(0, MAX_NAMES - 2), spelt(binding.name)];
});

function isOwnValue(value: Node | undefined): boolean {
  return !!value && /^(map|list|string|number)$/.test(value.kind) && !child(value, 'type');
}

/** Koa 1 gives its context to a generator, and jQuery and the browser give an element to a callback. */
function namesOfCallbacksThis(node: Node): Name[] {
  const { role, modifiers, parent } = unitOf(node);
  if (modifiers.includes('generator') && (parent?.name === 'use' || child(unitOf(node), 'parameter')?.name === 'next'))
    return [sure('koa.Context()')];
  const getsElement = role === 'argument' && !modifiers.includes('lambda') && GIVES_ELEMENT.test(parent?.name ?? '');
  return getsElement ? [sure('HTMLElement()')] : [];
}

/** Names beyond the resolved one: by what a framework passes, by a base class, and by spelling. */
function inferred(node: Node): readonly Name[] {
  if (isThis(node)) {
    const owner = classOf(node);
    if (!owner && node.program.language === 'javascript') return [...namesOfCallbacksThis(node), sure('this')];
    return [...(owner ? baseTypes(owner) : []).map(({ qualified }) => sure(`${qualified}()`)), sure('this')];
  }
  if (node.kind === 'annotation') {
    const [first] = node.children;
    const named = first?.kind === 'call' ? child(first, 'callee') : first;
    return named?.name === node.name && named?.kind !== 'type' ? namesOf(named) : [sure(node.name ?? '')];
  }
  if (node.kind === 'regex') return [sure('RegExp()')];
  const binding = bindingOf(node);
  if (binding) return namesOfBinding(binding);
  if (node.kind === 'parameter') return namesOfRole(roleOf(node, handlerModel(node.parent)));
  // Compilers write `(0, library.run)(a)`.
  if (node.syntax === 'sequence_expression') return namesOf(node.children.at(-1));
  if (unwrap(node) !== node) return namesOf(unwrap(node));
  // `sync ? execSync : exec` may be either.
  if (node.kind === 'if' && traitsOf(node).family === 'javascript')
    return branchValues(node).flatMap((value) => namesOf(value).map(({ path }) => ({ path, guess: true })));
  if (!/^(member|index|call|unary)$/.test(node.kind)) return NONE;
  const base = namesOf(child(node, 'object') ?? baseOf(node));
  if (base.length === 0 && node.kind === 'member') return [spelt(node.name)];
  return [...wrapped(node, base), ...extended(base, stepOf(node))];
}

/** `promisify(exec)` goes by the names of `exec`. */
function wrapped(call: Node, callee: readonly Name[]): readonly Name[] {
  if (call.kind !== 'call') return NONE;
  const [hit] = modelsOf(call.program.language).match('propagators', callee, call.program);
  return hit?.tag.meaning === 'same' ? namesOf(operandsOf(call, hit.pattern)[0]) : NONE;
}

function withResults(names: readonly Name[], { program, kind }: Node): Name[] {
  const hits = kind === 'call' || kind === 'member' ? modelsOf(program.language).match('results', names, program) : [];
  const results = hits
    .filter(({ pattern }) => (pattern.use === 'call') === (kind === 'call'))
    .map(({ tag, guess }) => ({ path: `${tag.meaning}()`, guess }));
  const all = [...results.slice(0, 1), ...names].sort((a, b) => +a.guess - +b.guess);
  return all.filter((name, at) => all.findIndex(({ path }) => path === name.path) === at).slice(0, MAX_NAMES);
}

/** The dotted paths that an expression goes by in its own file, the surest first. */
export const namesOf = bounded<Node, readonly Name[]>(NONE, (node): readonly Name[] => {
  const resolved = qualifiedName(node);
  return withResults([...(resolved ? [sure(resolved)] : []), ...inferred(node)], node);
});

/** In `Function(code)(a)` and `Function(code).call(a)` the outer call runs the result, which has no name. */
export function callable(names: readonly Name[]): Name[] {
  return names.filter(({ path }) => !/\(\)$|\bFunction\(\)\.(call|apply)$/.test(path));
}

/** The names that other files give to an expression: by its value there, its declared type or a library's base class. */
export function namesFromOtherFiles({ module, node }: Site, steps = 0): Name[] {
  if (steps > MAX_FAR_STEPS) return [];
  if (steps > 0 || node.kind === 'name') {
    const [value, type] = [valueOf(module, node), declaredTypeOf(module, node)];
    const declared = type && type.module !== module ? declaredType(type.node.parent) : undefined;
    const owner = projectClassOf(module, node);
    const names = [
      ...(declared ? [sure(`${declared.qualified}()`)] : []),
      ...(value && value.module !== module ? namesOf(value.node) : []),
      ...(owner ? outsideBasesOf(owner) : [])
        .flatMap((base) => (base.node.parent ? baseTypes(base.node.parent) : []))
        .map(({ qualified }) => sure(`${qualified}()`)),
    ];
    if (names.length > 0) return names;
  }
  const base = baseOf(node);
  const names = base ? namesFromOtherFiles({ module, node: base }, steps + 1) : [];
  return withResults(extended(names, stepOf(node)), node);
}
