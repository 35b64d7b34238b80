import { memo } from '../core/memo.ts';
import type { Node, Program } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { child, dottedName } from '../syntax/nodes.ts';
import { type Binding, type Definition, assignmentsOf, bindingOf, isThis, lookUp } from './bindings.ts';
import { bounded } from './bounded.ts';
import { isCoalescing, isLiteral, sidesOf } from './expressions.ts';
import { type Type, declaredType, declaredTypeOf, isVague, symbolOf } from './types.ts';

export interface Import {
  /** As it is written, and with the imported name where the import picks one: `child_process.exec`. */
  module: string;
  node: Node;
}

/** Calls that import the module that their first argument names. */
const LOADERS: Record<string, RegExp> = {
  javascript: /^(require|import)$/,
  python: /^(__import__|importlib\.import_module)$/,
  ruby: /^require$/,
};
const LONGEST = 300;

function moduleName(written: string): string {
  return written.replace(/^node:/, '');
}

/** The module that a `require` or an `import()` loads. */
export function moduleLoadedBy(call: Node): string | undefined {
  const [callee, first] = [child(call, 'callee'), child(call, 'argument')];
  if (first?.kind !== 'string' || !isLiteral(first)) return undefined;
  if (!LOADERS[traitsOf(call).family]?.test(dottedName(callee) ?? '')) return undefined;
  // `const require = createRequire(…)` is still the loader.
  return bindingOf(callee)?.kind === 'function' ? undefined : moduleName(first.value ?? '');
}

/** Every import statement, `require` and `import()`. */
export const importsOf = memo((program: Program): Import[] => [
  ...program.all('import').map((node) => ({ module: moduleName(node.value ?? ''), node })),
  ...program.all('call').flatMap((node) => {
    const module = moduleLoadedBy(node);
    return module ? [{ module, node }] : [];
  }),
]);

function instance(type: Type | undefined): string | undefined {
  return type && !isVague(type) ? `${type.qualified}()` : undefined;
}

function extend(name: string | undefined, suffix: string): string | undefined {
  return name && name.length < LONGEST ? name + suffix : undefined;
}

function assignedName({ kind, value, path }: Definition): string | undefined {
  // Go gives an error after the result, and an index before the element.
  const isPaired = !!value && traitsOf(value).pairedResults;
  const steps = isPaired && path[0] === (kind === 'element' ? 1 : 0) ? path.slice(1) : path;
  const picked = steps.map((step) =>
    step === '...' ? '' : typeof step === 'string' && step !== '?' ? `.${step}` : '[]',
  );
  return extend(qualifiedName(value), (kind === 'element' ? '[]' : '') + picked.join(''));
}

const nameOfBinding = bounded<Binding, string | undefined>(undefined, (binding) => {
  const imported = binding.definitions.find(({ kind }) => kind === 'import');
  if (imported) return moduleName(imported.node.value ?? '');
  if (binding.kind === 'class') return binding.name;
  if (binding.kind === 'function') {
    // A prototype only announces a function that is defined elsewhere.
    return binding.owner || binding.definitions.some(({ node }) => child(node, 'body')) ? undefined : binding.name;
  }
  const declared = instance(declaredTypeOf(binding));
  if (declared) return declared;
  const [first, ...others] = assignmentsOf(binding).map(assignedName);
  return others.every((other) => other === first) ? first : undefined;
});

function memberName(member: Node): string | undefined {
  const object = child(member, 'object');
  const symbol = symbolOf(member);
  const own = symbol?.kind === 'field' ? nameOfBinding(symbol) : undefined;
  if (own) return own;
  const outer = qualifiedName(object);
  const isDefaultExport =
    member.name === 'default' && traitsOf(member).family === 'javascript' && !/[.()]/.test(outer ?? '');
  return extend(outer, isDefaultExport ? '' : `.${member.name}`);
}

/**
 * The dotted name of what an expression stands for, through imports, aliases and declared types. `()` is the result of a
 * call or an instance of a class, and `[]` an element: `express().get`, `java.sql.Statement().execute`. A name with no
 * binding is itself. Undefined where the expression starts from a variable of unknown origin.
 */
export const qualifiedName = bounded<Node, string | undefined>(undefined, (node): string | undefined => {
  switch (node.kind) {
    case 'name':
    case 'parameter': {
      const binding = bindingOf(node);
      if (binding) return nameOfBinding(binding);
      return isThis(node)
        ? undefined
        : node.name
            ?.replace(/<[^]*/, '')
            .replace(/::|\\/g, '.')
            .replace(/^(\w+)(?=\.)/, (first) => prefixOf(first, node));
    }
    case 'member':
      return memberName(node);
    case 'index': {
      const key = child(node, 'key');
      const isWord = key?.kind === 'string' && isLiteral(key) && /^\w+$/.test(key.value ?? '');
      return extend(qualifiedName(child(node, 'object')), isWord ? `.${key.value}` : '[]');
    }
    case 'call': {
      const callee = child(node, 'callee');
      const definition = symbolOf(callee)?.definitions[0]?.value;
      const result =
        definition?.kind === 'function' && child(definition, 'body') ? instance(declaredType(definition)) : undefined;
      return moduleLoadedBy(node) ?? result ?? extend(qualifiedName(callee), '()');
    }
    case 'cast': {
      const [type, inner] = [instance(declaredType(node)), qualifiedName(child(node, 'value'))];
      return traitsOf(node).family === 'javascript' ? (inner ?? type) : (type ?? inner);
    }
    case 'map':
      return instance(declaredType(node));
    case 'await':
    case 'assign':
      return qualifiedName(child(node, 'value'));
    case 'unary':
      return /^(!!|[&*?])$/.test(node.op ?? '') ? qualifiedName(node.children[0]) : undefined;
    case 'binary':
      return isCoalescing(node) || node.op === '||' ? sidesOf(node).map(qualifiedName).find(Boolean) : undefined;
    default:
      return undefined;
  }
});

/** What the first word of a name such as `Outer.Inner` or `Models\User` was imported as. */
function prefixOf(first: string, node: Node): string {
  const binding = lookUp(first, node);
  return (binding?.kind === 'import' && nameOfBinding(binding)) || first;
}
