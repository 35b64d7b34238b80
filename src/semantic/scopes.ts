import { append } from '../core/groups.ts';
import { countWhile } from '../core/order.ts';
import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { child, children, dottedName, enclosing } from '../syntax/nodes.ts';
import { parseType } from '../syntax/types.ts';
import { type Path, isPatternVariable } from './patterns.ts';

/** A variable, field, function, class or import. */
export interface Binding {
  /** Unique in its program. */
  id: number;
  /** As its nodes spell it. A field's has no sigil. */
  name: string;
  /** A method is a function with an owner. */
  kind: 'variable' | 'parameter' | 'field' | 'function' | 'class' | 'import';
  /** The block, loop, function, class or file that holds it. */
  scope: Node;
  /** The function or file that it lives in. */
  unit: Node;
  /** The class of a field or a method. */
  owner: Node | undefined;
  /** In source order. */
  definitions: Definition[];
  /** Every name and `this.x` that means it, whether read or written. */
  references: Node[];
  /** Written from outside its own unit or by an earlier call, so the order of the writes is not known. */
  shared: boolean;
  /** The offset from which its name means it. */
  visibleFrom: number;
}

/** One place that gives a binding a value. */
export interface Definition {
  binding: Binding;
  kind:
    | 'assignment'
    | 'declaration' // with no value
    | 'update' // `+=`, `++`
    | 'parameter'
    | 'element' // a loop's variable
    | 'pattern' // the variable of a case or a type test
    | 'caught'
    | 'address' // `&x`, `out x`
    | 'import'
    | 'function'
    | 'class';
  /** The step of the control-flow graph that performs it. */
  node: Node;
  /** The name or `this.x` that is written. */
  target: Node | undefined;
  /** The right side, what a loop iterates over, or the function or class itself. */
  value: Node | undefined;
  path: Path;
  /** The declared type. */
  type: Node | undefined;
}

const BLOCK_SCOPES = new Set('file namespace block function class loop if switch case try catch with'.split(' '));

/** The function whose body holds this node, or else the file. */
export function unitOf(node: Node): Node {
  return enclosing(node, 'function') ?? node.program.root;
}

/** The class whose body this declaration stands in directly. */
export function declaringClass(node: Node): Node | undefined {
  let outer = node.parent;
  while (outer && (outer.kind === 'block' || outer.kind === 'other') && outer.syntax !== 'static_initializer') {
    if (outer.syntax === 'class_static_block') return undefined;
    outer = outer.parent;
  }
  return outer?.kind === 'class' ? outer : undefined;
}

function isBlockScope(outer: Node, inner: Node): boolean {
  if (!BLOCK_SCOPES.has(outer.kind)) return false;
  // A body shares the scope of its parameters or members, and a label makes none.
  if (outer.kind === 'block') return !outer.name && !/^(function|class|namespace)$/.test(outer.parent?.kind ?? '');
  return (
    outer.kind !== 'case' ||
    inner.role === 'condition' ||
    traitsOf(outer).family === 'go' ||
    !outer.parent?.modifiers.includes('breakable')
  );
}

/** The scope that holds what this node declares. */
export function scopeFor(declaration: Node): Node {
  const { scoping, family } = traitsOf(declaration);
  const { kind, parent } = declaration;
  if (kind === 'loop' && parent?.op === 'comprehension') return parent;
  if (scoping === 'function' || (family === 'javascript' && declaration.modifiers.includes('var'))) {
    return enclosing(declaration, 'function', 'class') ?? declaration.program.root;
  }
  if (kind === 'loop' || kind === 'switch') return declaration;
  // The variable of a type test, and C#'s `out var`, outlive their `if`.
  const outlivesIf = isPatternVariable(declaration);
  let inner = declaration;
  for (let outer = parent; outer; inner = outer, outer = outer.parent) {
    if (isBlockScope(outer, inner) && !(outlivesIf && outer.kind === 'if')) return outer;
  }
  return declaration.program.root;
}

/** Methods have names of their own, since a field may have the same one. */
export function methodKey(name: string): string {
  return `${name}()`;
}

/** The names that each scope of one program holds. */
export class Scopes {
  private readonly tables = new Map<Node, Map<string, Binding[]>>();
  /** Rust's `impl` blocks, and classes that are reopened, share the members of the first part. */
  private readonly firstParts = new Map<Node, Node>();
  private count = 0;

  joinParts(part: Node, first: Node): void {
    this.firstParts.set(part, first);
  }

  firstPart(node: Node): Node {
    return this.firstParts.get(node) ?? node;
  }

  add(holder: Node, key: string, kind: Binding['kind'], visibleFrom = 0): Binding {
    const scope = this.firstPart(holder);
    const owner = scope.kind === 'class' && (kind === 'field' || kind === 'function') ? scope : undefined;
    const binding: Binding = {
      id: this.count++,
      name: key.replace(kind === 'field' ? /^[@$]+/ : /\(\)$/, ''),
      kind,
      scope,
      unit: scope.kind === 'function' ? scope : unitOf(scope),
      owner,
      definitions: [],
      references: [],
      shared: kind === 'field',
      visibleFrom,
    };
    const table = this.tables.get(scope) ?? new Map<string, Binding[]>();
    this.tables.set(scope, table);
    append(table, key, binding);
    return binding;
  }

  /** The binding that a scope itself holds under this key, as seen from an offset. */
  own(scope: Node, key: string, offset = Infinity): Binding | undefined {
    const all = this.tables.get(this.firstPart(scope))?.get(key);
    return all?.[countWhile(all, ({ visibleFrom }) => visibleFrom <= offset) - 1];
  }

  all(scope: Node): Binding[] {
    return [...(this.tables.get(this.firstPart(scope))?.values() ?? [])].flat();
  }

  /** A field or a method of a class, or of its base classes in this file. */
  member(owner: Node, name: string, called: boolean, seen = new Set<Node>()): Binding | undefined {
    const plain = name.replace(/^\$/, '');
    const [method, field] = [this.own(owner, methodKey(plain)), this.own(owner, plain)];
    // PHP's `$this->a()` never calls the field `$a`.
    const isMethod = called && plain === name && traitsOf(owner).family === 'php';
    const found = (isMethod ? method : called ? (method ?? field) : (field ?? method)) ?? this.own(owner, `@${plain}`);
    if (found || seen.has(owner)) return found;
    seen.add(owner);
    for (const base of children(this.firstPart(owner), 'base')) {
      const inherited = this.classNamed(baseName(base), owner);
      const member = inherited && this.member(inherited, name, called, seen);
      if (member) return member;
    }
    return undefined;
  }

  classNamed(name: string, from: Node): Node | undefined {
    for (let scope = from.parent; scope; scope = scope.parent) {
      const binding = this.own(scope, name);
      if (binding?.kind === 'class') return binding.definitions[0]?.node;
    }
    return undefined;
  }

  /** What a bare name means at a node. */
  lookUp(name: string, from: Node, called = false): Binding | undefined {
    const traits = traitsOf(from);
    let seesVariables = !(called && traits.separateMethodNames);
    let inFunction = false;
    let inner = from;
    for (let scope: Node | undefined = from; scope; inner = scope, scope = scope.parent) {
      if (scope.kind === 'class') {
        const seesMembers = traits.implicitThis || (traits.family === 'python' && !inFunction);
        const member = seesMembers && inner.role !== 'base' ? this.member(scope, name, called) : undefined;
        const isVisible = member?.kind !== 'field' || (traits.family === 'ruby' ? /^[A-Z]/.test(name) : true);
        if (member && isVisible && !(member.kind === 'field' && called && traits.separateMethodNames)) return member;
        continue;
      }
      const binding = isOutside(scope, inner, from) ? undefined : this.own(scope, name, from.start);
      const isVariable = binding?.kind === 'variable' || binding?.kind === 'parameter';
      // Rust's constants are the variables of a file or module, and every function sees them.
      const isItem = scope.kind !== 'function' && scope.kind !== 'block' && traits.scoping === 'block';
      if (binding && (seesVariables || !isVariable || isItem)) return binding;
      if (scope.kind === 'function' && inner.role !== 'annotation') {
        inFunction ||= inner.role === 'body';
        seesVariables &&= traits.captures(scope, name);
      }
    }
    return undefined;
  }
}

/** This part of a scope's text is evaluated before its variables exist. */
function isOutside(scope: Node, part: Node, name: Node): boolean {
  if (part.role === 'annotation') return true;
  const { family } = traitsOf(scope);
  if (scope.kind === 'if') return family === 'rust' && part.role === 'else';
  if (family !== 'python') return false;
  if (scope.kind === 'function') return part.role === 'parameter' && !isParameterTarget(name);
  // What a comprehension's first loop iterates over.
  const iterated = scope.op === 'comprehension' && part === scope.children[0] ? child(part, 'value') : undefined;
  return !!iterated && name.start >= iterated.start;
}

function isParameterTarget(name: Node): boolean {
  return name.role === 'target' || name.parent?.role === 'target';
}

/** The dotted name of a base class, without its type arguments. */
export function baseName(base: Node): string {
  return parseType(base.value ?? dottedName(base) ?? '').name;
}
