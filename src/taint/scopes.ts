import { append } from '../core/groups.ts';
import { child, children, enclosing, functionName, textOf, walk } from '../syntax/nodes.ts';
import type { Node, Program } from '../languages/program.ts';
import { countWhile } from '../core/order.ts';
import type { Library } from './vocabulary.ts';

const NEARBY = 8;

/** One place that gives a variable a value or a type. */
export interface Definition {
  node: Node;
  value: Node | undefined;
  /** The properties that a pattern picks from the value. */
  fields: string[];
  type: string | undefined;
}

/** A variable. Blocks share their function's. */
export interface Binding {
  key: string;
  scope: Node;
  definitions: Definition[];
  /** Written from more than one function, so the order of the writes is not known. */
  shared: boolean;
}

/** Calls `bind` for each name in an assignment's or a parameter's target. */
export function eachTarget(
  target: Node | undefined,
  bind: (name: Node, fields: string[]) => void,
  fields: string[] = [],
): void {
  if (!target || target.role === 'type' || target.role === 'key') return;
  if (target.kind === 'name') bind(target, fields);
  else if (target.kind === 'assign') eachTarget(child(target, 'target'), bind, fields);
  else if (target.kind !== 'member' && target.kind !== 'index') {
    const deeper = target.kind === 'pair' && target.parent?.kind === 'map' ? [...fields, target.name ?? ''] : fields;
    for (const inner of target.children) eachTarget(inner, bind, deeper);
  }
}

/** Which variable each name in a file means, and which function each call runs. */
export class Scopes {
  private readonly tables = new Map<Node, Map<string, Binding>>();
  private readonly resolved = new Map<Node, Binding | undefined>();
  private readonly methods = new Map<string, Node[]>();
  private calls: Map<Node, Node[]> | undefined;
  private readonly writes: (() => void)[] = [];

  constructor(
    private readonly program: Program,
    private readonly library: Library,
  ) {
    this.declareWithin(program.root);
    for (const write of this.writes) write();
    for (const table of this.tables.values()) {
      for (const { definitions } of table.values()) definitions.sort((a, b) => a.node.start - b.node.start);
    }
  }

  private declareWithin(scope: Node): void {
    const visit = (node: Node): boolean => {
      const type = child(node, 'type');
      const about = { node, value: child(node, 'value'), type: type && (type.value ?? textOf(this.program, type)) };
      if (node.kind === 'function' || node.kind === 'class') {
        if (node.kind === 'function') this.noteFunction(scope, node);
        this.declareWithin(node);
        return false;
      }
      if (node.kind === 'import' || node.kind === 'parameter') {
        if (node.name) this.declare(scope, node.name).definitions.push({ ...about, value: undefined, fields: [] });
      }
      if (node.kind === 'parameter' || node.kind === 'loop' || node.kind === 'assign') {
        for (const target of children(node, 'target')) {
          eachTarget(target, ({ name = '' }, fields) => {
            const definition = { ...about, value: node.kind === 'assign' ? about.value : undefined, fields };
            if (node.kind !== 'assign' || node.declares) this.declare(scope, name).definitions.push(definition);
            else this.writes.push(() => this.write(scope, name, definition));
          });
        }
      }
      return true;
    };
    for (const inner of scope.children) walk(inner, visit);
  }

  private noteFunction(scope: Node, node: Node): void {
    const name = functionName(node);
    if (!name || !child(node, 'body')) return;
    append(this.methods, name, node);
    if (node.name && node.parent?.kind !== 'map' && !child(node, 'object')) {
      this.declare(scope, name).definitions.push({ node, value: node, fields: [], type: undefined });
    }
  }

  private write(scope: Node, name: string, definition: Definition): void {
    const local = this.library.implicitDeclarations && !name.startsWith('@');
    const outer = this.lookUp(scope, name);
    const visible = local && scope.name && outer?.scope !== scope ? undefined : outer;
    const binding = visible ?? this.declare(local ? scope : this.program.root, name);
    binding.shared ||= binding.scope !== scope;
    binding.definitions.push(definition);
  }

  private declare(scope: Node, name: string): Binding {
    const table = this.tables.get(scope) ?? new Map<string, Binding>();
    const field = scope.kind === 'class';
    const binding = table.get(name) ?? {
      key: field ? `this.${name}` : `${name}#${scope.start}:${scope.end}`,
      scope,
      definitions: [],
      shared: field,
    };
    this.tables.set(scope, table.set(name, binding));
    return binding;
  }

  private lookUp(from: Node | undefined, name: string, fields = this.library.implicitThis): Binding | undefined {
    for (let scope = from; scope; scope = scope.parent) {
      const binding =
        scope.kind === 'class' && !fields && scope !== from ? undefined : this.tables.get(scope)?.get(name);
      if (binding) return binding;
    }
    return undefined;
  }

  bindingOf(node: Node): Binding | undefined {
    if (!this.resolved.has(node)) this.resolved.set(node, this.lookUp(node, node.name ?? ''));
    return this.resolved.get(node);
  }

  /** Of a variable that is written very often, only the first definition and those nearest to this use. */
  definitionsOf(use: Node, binding = this.bindingOf(use)): Definition[] {
    const all = binding?.definitions ?? [];
    if (all.length <= 2 * NEARBY) return all;
    const next = countWhile(all, ({ node }) => node.start <= use.start);
    return [...all.slice(0, 1), ...all.slice(Math.max(1, next - NEARBY), next + NEARBY)];
  }

  /** The declaration of `this.name` in the class around it. */
  fieldOf(member: Node): Binding | undefined {
    const owner = enclosing(member, 'class');
    return owner && (this.tables.get(owner)?.get(member.name ?? '') ?? this.tables.get(owner)?.get(`$${member.name}`));
  }

  /** `this`, an alias of it, or a Go method's receiver. */
  isThis(node: Node | undefined): boolean {
    if (node?.kind !== 'name') return false;
    const first = this.definitionsOf(node)[0];
    return (
      node.name === 'this' ||
      first?.node.role === 'object' ||
      (first?.value?.name === 'this' && first.fields.length === 0)
    );
  }

  /** The function in this file that an expression stands for. */
  functionOf(node: Node | undefined, arity?: number): Node | undefined {
    if (!node || node.kind === 'function') return node;
    const object = child(node, 'object');
    const binding = node.kind === 'name' ? this.bindingOf(node) : undefined;
    let candidates = binding && this.definitionsOf(node).flatMap(({ value }) => assignedFunction(value) ?? []);
    if (node.kind === 'member' ? this.isOwn(object) : !binding && this.library.implicitReturn) {
      candidates = this.methods.get(node.name ?? '');
    }
    return candidates?.find((candidate) => children(candidate, 'parameter').length === arity) ?? candidates?.[0];
  }

  callsOf(callee: Node): readonly Node[] {
    if (!this.calls) {
      this.calls = new Map();
      for (const call of this.program.all('call')) {
        const target = this.functionOf(child(call, 'callee'));
        if (target) append(this.calls, target, call);
      }
    }
    return this.calls.get(callee) ?? [];
  }

  /** The string or pattern that an expression is, or that a constant holds or compiles. */
  literalOf(node: Node | undefined, followed = false): Node | undefined {
    if (node?.kind === 'regex' || (node?.kind === 'string' && node.children.length === 0)) return node;
    if (node?.kind === 'call' && /compile|regexp?$/i.test(node.name ?? ''))
      return this.literalOf(child(node, 'argument'), followed);
    const definitions = node?.kind === 'name' && !followed ? this.definitionsOf(node) : undefined;
    return definitions?.length === 1 ? this.literalOf(definitions[0]?.value, true) : undefined;
  }

  private isOwn(object: Node | undefined): boolean {
    if (this.isThis(object) || /^(exports|self|static|Self|internals)$/.test(object?.name ?? '')) return true;
    if (object?.kind !== 'name') return false;
    return enclosing(object, 'class')?.name === object.name || this.definitionsOf(object)[0]?.value?.kind === 'map';
  }
}

function assignedFunction(value: Node | undefined): Node | undefined {
  return value?.kind === 'assign'
    ? assignedFunction(child(value, 'value'))
    : value?.kind === 'function'
      ? value
      : undefined;
}
