import { append } from '../core/groups.ts';
import type { Node, Program } from '../languages/program.ts';
import type { Traits } from '../languages/traits-type.ts';
import { traitsOf } from '../languages/traits.ts';
import { child, walk } from '../syntax/nodes.ts';
import { type Write, isAddress, writesOf } from './patterns.ts';
import { type Binding, type Definition, Scopes, declaringClass, methodKey, scopeFor, unitOf } from './scopes.ts';

function kindOfWrite(node: Node, value: Node | undefined): Definition['kind'] {
  if (node.kind === 'parameter') return node.parent?.kind === 'catch' ? 'caught' : 'parameter';
  if (node.kind === 'loop') return 'element';
  if (node.kind === 'unary') return isAddress(node) ? 'address' : 'update';
  if (node.kind !== 'assign') return value ? 'pattern' : 'address';
  if (!value) return 'declaration';
  return node.op === '=' ? 'assignment' : 'update';
}

/** It keeps its value from one call to the next. */
function isStaticLocal(declaration: Node): boolean {
  return declaration.modifiers.includes('static') && unitOf(declaration).kind === 'function';
}

/** The word before the colon in `{ key: 1 }` or `f(key=1)`, which names no variable. */
export function isLabel(name: Node): boolean {
  const pair = name.role === 'key' && name.parent?.kind === 'pair' ? name.parent : undefined;
  if (!pair) return false;
  const { family } = traitsOf(name);
  if (family === 'ruby') return name.syntax === 'hash_key_symbol';
  if (pair.parent?.kind !== 'map') return !name.name?.startsWith('$');
  if (family === 'go') return !child(pair.parent, 'type')?.value?.startsWith('map[');
  return family !== 'python' && family !== 'php';
}

/** What every name of one program means. */
export class Resolution {
  readonly scopes = new Scopes();
  readonly bindings = new Map<Node, Binding>();
  readonly definitions = new Map<Node, Definition[]>();
  private readonly traits: Traits;
  private readonly root: Node;
  /** Writes that declare nothing, and so wait until every declaration is known. */
  private readonly pending: [Node, Write][] = [];
  /** For each function, the names that its `global` and `nonlocal` statements list, and whether each is global. */
  private readonly outerNames = new Map<Node, Map<string, boolean>>();

  constructor(program: Program) {
    this.root = program.root;
    this.traits = traitsOf(this.root);
    for (const node of program.all('class')) this.declareClass(node);
    walk(this.root, (node) => this.declare(node));
    // A function's own variables come before those of the closures in it.
    const writes = this.pending.sort(([one], [other]) => unitOf(one).start - unitOf(other).start);
    for (const [node, write] of writes) if (write.target.kind === 'name') this.writeName(node, write);
    for (const [node, write] of writes) if (write.target.kind === 'member') this.writeField(node, write);
    for (const name of program.all('name')) {
      if (!isLabel(name)) this.refer(name, this.bindings.get(name) ?? this.find(name));
    }
    for (const member of program.all('member')) this.refer(member, this.bindings.get(member) ?? this.ownMember(member));
    for (const binding of new Set(writes.map(([, { target }]) => this.bindings.get(target)))) {
      binding?.definitions.sort((one, other) => one.node.start - other.node.start);
    }
  }

  /** The class that `this` belongs to at a node. */
  classOf(node: Node): Node | undefined {
    for (let outer = node.parent; outer; outer = outer.parent) {
      if (outer.kind === 'class') return this.scopes.firstPart(outer);
      if (outer.kind !== 'function') continue;
      const receiver = this.receiverClass(outer);
      if (receiver) return receiver;
      const rebinds = this.traits.family === 'javascript' && outer.syntax !== 'arrow_function';
      if (rebinds && !declaringClass(outer.role === 'value' ? (outer.parent ?? outer) : outer)) return undefined;
    }
    return undefined;
  }

  /** The node at which this name stands for `this`: itself, a Go method's receiver, or the `this` of `self = this`. */
  thisOf(node: Node | undefined): Node | undefined {
    if (node?.kind !== 'name') return undefined;
    if (node.name === 'this') return node;
    const [only, other] = (this.bindings.get(node) ?? this.find(node))?.definitions ?? [];
    if (only?.node.role === 'object') return only.node;
    const isAlias = !other && only?.kind === 'assignment' && only.path.length === 0 && only.binding.kind === 'variable';
    return isAlias && only.value?.kind === 'name' && only.value.name === 'this' ? only.value : undefined;
  }

  private receiverClass(method: Node): Node | undefined {
    const name = /\w+/.exec(child(child(method, 'object'), 'type')?.value ?? '')?.[0];
    return name ? this.scopes.classNamed(name, method) : undefined;
  }

  private declareClass(node: Node): void {
    const name = node.name?.replace(/<[^]*/, '');
    // `struct stat info;` names a class and does not define it.
    if (!name || (this.traits.family === 'c' && !child(node, 'body'))) return;
    const scope = scopeFor(node);
    const known = this.scopes.own(scope, name);
    const first = known?.definitions[0]?.node;
    if (first && this.traits.family !== 'python') this.scopes.joinParts(node, first);
    this.define(known ?? this.scopes.add(scope, name, 'class'), 'class', node);
  }

  private declare(node: Node): void {
    if (node.kind === 'function') this.declareFunction(node);
    else if (node.kind === 'import' && node.name && node.name !== '*') {
      this.define(this.bindingIn(scopeFor(node), node.name, 'import'), 'import', node);
    } else if (node.kind === 'parameter' && node.name && node.name !== 'this') this.declareParameter(node, node.name);
    else if (node.kind === 'global') {
      const names = this.outerNames.get(unitOf(node)) ?? new Map<string, boolean>();
      for (const { name = '' } of node.children) names.set(name, node.op === 'global');
      this.outerNames.set(unitOf(node), names);
    }
    for (const write of writesOf(node)) {
      if (write.target.name === '_' && this.traits.scoping === 'block' && this.traits.family !== 'javascript') continue;
      if (write.target.kind === 'name' && this.declares(node)) this.declareVariable(node, write);
      else this.pending.push([node, write]);
    }
  }

  private declares(node: Node): boolean {
    if (node.kind === 'parameter') return true;
    if (this.traits.scoping === 'function') {
      return node.kind === 'loop' ? node.parent?.op === 'comprehension' : !!declaringClass(node) && node.declares;
    }
    return node.declares || node.kind === 'switch';
  }

  private declareFunction(node: Node): void {
    if (this.traits.family === 'go') this.declareResults(node);
    if (!node.name || node.parent?.kind === 'map') return;
    const owner = declaringClass(node) ?? this.receiverClass(node);
    if (owner) return this.define(this.bindingIn(owner, methodKey(node.name), 'function'), 'function', node);
    if (child(child(node, 'object'), 'type') && /^(go|c)$/.test(this.traits.family)) return;
    // The name of a function expression is visible only inside it.
    const scope = node.role && this.traits.family === 'javascript' ? node : scopeFor(node);
    this.define(this.bindingIn(scope, node.name, 'function'), 'function', node);
  }

  /** Go's named results, as in `(n int, err error)`, are variables. */
  private declareResults(definition: Node): void {
    const type = child(definition, 'type');
    if (!type?.value?.startsWith('(') || !/[(,]\s*(?!chan |func)\w+ +[^\s,)]/.test(type.value)) return;
    for (const [, name = ''] of type.value.replace(/(?<!^)\([^()]*\)/g, '').matchAll(/[(,]\s*(\w+)/g)) {
      this.define(this.bindingIn(definition, name, 'variable'), 'declaration', type);
    }
  }

  private declareParameter(node: Node, name: string): void {
    const holder = node.parent ?? this.root;
    const kind = kindOfWrite(node, undefined);
    const promoted = node.modifiers.includes('property');
    const owner = holder.kind === 'class' ? holder : promoted ? declaringClass(holder) : undefined;
    if (owner) this.define(this.bindingIn(owner, name.replace(/^\$/, ''), 'field'), kind, node);
    if (owner === holder) return;
    const scope = kind === 'caught' && this.traits.scoping === 'function' ? scopeFor(node) : holder;
    this.define(this.bindingIn(scope, name, kind === 'caught' ? 'variable' : 'parameter'), kind, node);
  }

  private declareVariable(node: Node, write: Write): void {
    const name = write.target.name ?? '';
    const kind = kindOfWrite(node, write.value);
    const owner = node.kind === 'assign' ? declaringClass(node) : undefined;
    if (owner) return this.define(this.bindingIn(owner, name.replace(/^\$/, ''), 'field'), kind, node, write);
    if (node.kind === 'parameter') {
      const binding = this.bindingIn(node.parent ?? this.root, name, kind === 'caught' ? 'variable' : 'parameter');
      return this.define(binding, kind, node, write);
    }
    const scope = scopeFor(node);
    const isNew = this.traits.redeclares || node === write.target;
    const known = isNew ? undefined : this.scopes.own(scope, name);
    const binding = known ?? this.scopes.add(scope, name, 'variable', this.visibleFrom(scope, node, write.target));
    this.define(binding, kind, node, write);
  }

  private visibleFrom(scope: Node, node: Node, target: Node): number {
    const { visibleFrom, scoping } = this.traits;
    const isOuter = scoping === 'block' && (scope.kind === 'file' || scope.kind === 'namespace');
    if (visibleFrom === 'scope' || isOuter) return 0;
    if (visibleFrom === 'name' || node === target) return target.start;
    return (child(node, 'value') ?? node).end;
  }

  private bindingIn(scope: Node, key: string, kind: Binding['kind']): Binding {
    return this.scopes.own(scope, key) ?? this.scopes.add(scope, key, kind);
  }

  private writeName(node: Node, write: Write): void {
    // In C++'s `A(int size) : size(size)`, the target is the field.
    const initialised = node.role === 'init' && node.parent?.kind === 'function' ? this.classOf(node) : undefined;
    if (initialised)
      return this.define(this.bindingIn(initialised, write.target.name ?? '', 'field'), 'assignment', node, write);
    const binding = this.traits.scoping === 'function' ? this.assigned(node, write.target) : this.find(write.target);
    const kind = kindOfWrite(node, write.value);
    if (binding) return this.define(binding, kind, node, write);
    if (kind === 'address' || write.target.name === 'this') return;
    // It is declared elsewhere: in a base class, or in another file.
    const owner = this.traits.implicitThis ? this.classOf(node) : undefined;
    const undeclared = this.bindingIn(owner ?? this.root, write.target.name ?? '', owner ? 'field' : 'variable');
    undeclared.shared = true;
    this.define(undeclared, kind, node, write);
  }

  /** The variable that an assignment writes or makes, in a language with no declarations. */
  private assigned(node: Node, target: Node): Binding | undefined {
    const name = target.name ?? '';
    const isRuby = this.traits.family === 'ruby';
    if (name === 'this' || (isRuby && /^[@$]/.test(name))) return this.find(target, true);
    const scope = scopeFor(node);
    if (this.outerNames.get(scope)?.has(name)) return this.find(target, true);
    if (scope.kind === 'class') return this.bindingIn(scope, name, 'field');
    // A Python function that assigns a name has its own variable. Blocks and closures elsewhere write the outer one.
    const outer = this.traits.family === 'python' ? this.scopes.own(scope, name) : this.find(target);
    const isVariable = outer && (outer.scope === scope || outer.kind === 'variable' || outer.kind === 'parameter');
    return isVariable ? outer : this.scopes.add(scope, name, 'variable', this.visibleFrom(scope, node, target));
  }

  private writeField(node: Node, write: Write): void {
    const { target } = write;
    const owner = this.thisOf(child(target, 'object')) && this.ownerOf(child(target, 'object'));
    const known = this.ownMember(target);
    // A Ruby attribute's writer is a method.
    if (known?.kind === 'function' && this.traits.family === 'ruby') return;
    const binding = known ?? (owner && target.name ? this.bindingIn(owner, target.name, 'field') : undefined);
    if (binding) this.define(binding, kindOfWrite(node, write.value), node, write);
  }

  private find(name: Node, declare = false): Binding | undefined {
    const text = name.name ?? '';
    if (text === 'this') return undefined;
    let scope: Node | undefined;
    if (this.traits.family === 'ruby' && /^[@$]/.test(text)) {
      scope = (text.startsWith('@') && this.classOf(name)) || this.root;
      const inherited = scope.kind === 'class' ? this.scopes.member(scope, text, false) : undefined;
      if (inherited) return inherited;
    } else if (this.outerNames.size > 0 && this.outerNames.get(unitOf(name))?.get(text)) scope = this.root;
    if (!scope) {
      const called = name.role === 'callee' && name.parent?.op !== 'new';
      const found = this.scopes.lookUp(text, name, called);
      // A C++ method that is defined outside its class sees the members too.
      const owner = !found && this.traits.implicitThis && this.traits.family === 'c' ? this.classOf(name) : undefined;
      return owner ? this.scopes.member(owner, text, called) : found;
    }
    return declare
      ? this.bindingIn(scope, text, scope.kind === 'class' ? 'field' : 'variable')
      : this.scopes.own(scope, text);
  }

  /** The class that an object stands for: `this`, `self`, or the name of a class in this file. */
  private ownerOf(object: Node | undefined): Node | undefined {
    if (object?.kind !== 'name') return undefined;
    const self = this.thisOf(object) ?? (this.traits.selfNames.includes(object.name ?? '') ? object : undefined);
    if (self) return this.classOf(self);
    const binding = this.bindings.get(object) ?? this.find(object);
    return binding?.kind === 'class' ? binding.definitions[0]?.node : undefined;
  }

  private ownMember(member: Node): Binding | undefined {
    const owner = this.ownerOf(child(member, 'object'));
    return owner && this.scopes.member(owner, member.name ?? '', member.role === 'callee');
  }

  private define(binding: Binding, kind: Definition['kind'], node: Node, write?: Write): void {
    const typed =
      node.kind === 'parameter' && !child(node, 'type') && node.parent?.kind === 'catch' ? node.parent : node;
    const definition: Definition = {
      binding,
      kind,
      node,
      target: write?.target,
      value: write ? write.value : kind === 'function' || kind === 'class' ? node : undefined,
      path: write?.path ?? [],
      type: kind === 'function' || write?.path.length ? undefined : child(typed, 'type'),
    };
    binding.definitions.push(definition);
    append(this.definitions, node, definition);
    this.bindings.set(write?.target ?? node, binding);
    if (write && node.kind !== 'parameter') binding.shared ||= unitOf(node) !== binding.unit || isStaticLocal(node);
  }

  private refer(node: Node, binding: Binding | undefined): void {
    if (!binding) return;
    this.bindings.set(node, binding);
    binding.references.push(node);
  }
}
