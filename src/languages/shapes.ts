import type { Kind, Node, Role, Span } from './program.ts';

/** A node while it is being lowered. Its children are already in their final shape. */
export interface Draft extends Node {
  /** The grammar's name for its place in the parent. */
  field: string | undefined;
  children: Draft[];
}

export interface Lowering {
  text: string;
  lineAt(offset: number): number;
  /** Strings whose text follows later in the file. */
  heredocs: Draft[];
}

/** Turns one of a grammar's nodes into any number of the program model's. */
export interface Shape {
  (node: Draft, file: Lowering): Draft | Draft[];
  /** Its inside is never visited. */
  leaf?: boolean;
}

/** Keys are the grammar's node types, separated by spaces. An unlisted type stays `other`. */
export type Grammar = Record<string, Shape>;

const NO_MODIFIERS: readonly string[] = [];

export function draft(kind: Kind, syntax: string, { start, end, line, endLine }: Span, children: Draft[] = []): Draft {
  return {
    kind,
    role: undefined,
    syntax,
    field: undefined,
    name: undefined,
    op: undefined,
    value: undefined,
    declares: false,
    modifiers: NO_MODIFIERS,
    start,
    end,
    line,
    endLine,
    parent: undefined,
    children,
  };
}

export function text(node: Span, file: Lowering): string {
  return file.text.slice(node.start, node.end);
}

export function playing(role: Role | undefined, node: Draft): Draft {
  node.role = role;
  return node;
}

export function named(kind: Kind, name: string | undefined, span: Span, children?: Draft[]): Draft {
  const node = draft(kind, kind, span, children);
  node.name = name;
  return node;
}

export function inRole(node: Draft, role: Role): Draft | undefined {
  return node.children.find((child) => child.role === role);
}

export function inField(node: Draft, field: string): Draft | undefined {
  return node.children.find((child) => child.field === field);
}

export function addModifiers(node: Draft, modifiers: readonly string[]): void {
  if (modifiers.length > 0) node.modifiers = [...node.modifiers, ...modifiers];
}

type Test = (child: Draft, index: number, count: number) => boolean;

function testFor(selector: string): Test {
  const rest = selector.slice(1);
  if (selector === '*') return () => true;
  if (selector[0] === '@') return (child) => child.syntax === rest;
  if (selector[0] === ':') return (child) => child.kind === rest;
  if (selector[0] === '#') return (_, index, count) => index === (Number(rest) + count) % count;
  return (child) => child.field === selector;
}

/**
 * Gives a node its kind and its children their roles. Each word of `roles` is `role=selector|selector`, or just `role`
 * for the field of that name. A selector is a field, `@syntax`, `:kind`, `#index` or `*`, and the first word that fits
 * a child wins. The roles `name` and `drop` take the child away, and `name` keeps its text.
 */
export function as(kind: Kind, roles = '', finish?: (node: Draft, file: Lowering) => unknown): Shape {
  const rules = roles
    .split(' ')
    .filter(Boolean)
    .flatMap((word) => {
      const [role = '', selectors = role] = word.split('=');
      return selectors.split('|').map((selector) => ({ role, fits: testFor(selector) }));
    });
  return (node, file) => {
    node.kind = kind;
    const count = node.children.length;
    node.children = node.children.filter((child, index) => {
      const role = rules.find((rule) => rule.fits(child, index, count))?.role;
      if (role === 'name') node.name ??= child.name ?? child.value ?? text(child, file);
      else child.role = (child.kind === 'annotation' ? 'annotation' : role) as Role | undefined;
      return role !== 'name' && role !== 'drop';
    });
    finish?.(node, file);
    return node;
  };
}

export function leaf(shape: Shape): Shape {
  return Object.assign<Shape, object>((node, file) => shape(node, file), { leaf: true });
}

export const drop = leaf(() => []);

/** Leaves only the children, in the node's place. */
export const splice: Shape = (node) => {
  if (node.field) for (const child of node.children) child.field = node.field;
  return node.children;
};

export function spliceAs(field: string, each: Shape = (node) => node): Shape {
  return (node, file) => {
    const children = node.children.flatMap((child) => each(child, file));
    for (const child of children) child.field = field;
    return children;
  };
}

/** Hands its words to the parent. */
export const modifier = leaf((node, file) => {
  node.syntax = 'modifier';
  node.modifiers = text(node, file).split(/\s+/);
  return node;
});

/** A wrapper of modifiers and annotations. */
export const modifiers: Shape = (node) => {
  const words = draft('other', 'modifier', node);
  words.modifiers = node.modifiers;
  return [words, ...node.children];
};

export function word(spell: (written: string) => string = (written) => written): Shape {
  return leaf((node, file) => {
    node.kind = 'name';
    node.name = spell(text(node, file));
    return node;
  });
}

export function literal(kind: Kind): Shape {
  return leaf((node, file) => {
    node.kind = kind;
    node.value = text(node, file);
    return node;
  });
}

export const name = word();
export const self = word(() => 'this');
export const type = literal('type');
export const block = as('block');
export const list = as('list');
/** A list of one is just its item. */
export const commaList: Shape = (node, file) => (node.children.length === 1 ? splice : list)(node, file);

export const string = as('string', '', (node, file) => {
  const written = text(node, file);
  const [opening = '', hashes = '', quote = ''] = /^[a-zA-Z8$@]{0,3}(#*)("""|'''|["'`])/.exec(written) ?? [];
  node.value = written.slice(opening.length, written.length - quote.length - hashes.length);
});

/** The names that a string mentions in a way that its grammar leaves as text. */
export function mentionedNames(node: Draft, file: Lowering, mention: RegExp): Draft[] {
  return [...text(node, file).matchAll(mention)].map((match) => {
    const start = node.start + match.index;
    const line = file.lineAt(start);
    return named('name', match[1], { start, end: start + match[0].length, line, endLine: line });
  });
}

const OPERATORS: Record<string, string> = { and: '&&', or: '||', not: '!', is: '==', 'is not': '!=', '<>': '!=' };

function spellOperator(node: Draft): void {
  node.op = OPERATORS[node.op?.toLowerCase() ?? ''] ?? node.op;
}

export const binary = as('binary', 'left=#0 right=*', spellOperator);
export const unary = as('unary', 'value=*', spellOperator);

export function withOperator(op: string, shape: Shape): Shape {
  return (node, file) => {
    node.op = op;
    return shape(node, file);
  };
}

export function member(roles: string): Shape {
  return as('member', roles, (node) => {
    if (node.op === '&.' || node.op === '?->') node.op = '?.';
  });
}

/** Any type that stands where an expression could, as in `new Foo()`, read as a name. */
function nameCallee(node: Draft): void {
  const callee = inRole(node, 'callee');
  if (callee?.kind === 'type') {
    callee.kind = 'name';
    callee.name = callee.value?.replace(/<[^]*/, '').trim();
  }
  node.name = callee?.name?.replace(/.*(\.|::|\\)/, '');
}

export function call(roles: string): Shape {
  return as('call', roles, nameCallee);
}

export function construction(roles: string): Shape {
  return withOperator('new', call(roles));
}

/** For grammars that put the receiver and the method's name straight into the call. */
export function methodCall(objectField: string, nameField: string, argumentFields: string): Shape {
  const toMember = member(`object=${objectField} name=${nameField}`);
  const toCall = call(`callee=#0 argument=${argumentFields}`);
  return (node, file) => {
    const [object, method] = [inField(node, objectField), inField(node, nameField)];
    if (object && method) {
      const callee = draft('member', 'member', { ...object, end: method.end, endLine: method.endLine }, [
        object,
        method,
      ]);
      callee.op = node.op;
      toMember(callee, file);
      node.children = [callee, ...node.children.filter((child) => child !== object && child !== method)];
    }
    node.op = undefined;
    return toCall(node, file);
  };
}

/** A keyword that acts like a function, such as `echo`. */
export function keywordCall(keyword: string): Shape {
  return (node) => {
    const callee = playing('callee', named('name', keyword, { ...node, end: node.start, endLine: node.line }));
    node.children = [callee, ...node.children.map((child) => playing('argument', child))];
    return Object.assign(node, { kind: 'call', name: keyword, op: undefined });
  };
}

/** A string that the language runs, as a call of the function that does the same. */
export function backticks(runner: string): Shape {
  const toCall = keywordCall(runner);
  return (node, file) => {
    node.children = [string({ ...node }, file)].flat();
    return toCall(node, file);
  };
}

export function pair(roles: string): Shape {
  return as('pair', roles, (node) => {
    const key = inRole(node, 'key');
    node.name = key?.kind === 'name' ? key.name : key?.kind === 'string' ? key.value : undefined;
  });
}

export const keyAndValue = pair('key=#0 value=#1');

/** A wrapper that holds a value, or a key and a value. */
export const valueOrPair: Shape = (node, file) => (node.children.length === 2 ? keyAndValue : splice)(node, file);

/** `{ a }` as `{ a: a }`. */
export const shorthandPair = leaf((node, file) => {
  const written = text(node, file);
  node.children = [playing('value', named('name', written, node))];
  return Object.assign(node, { kind: 'pair', name: written });
});

export function assign(roles: string): Shape {
  return as('assign', roles, (node) => {
    node.op = node.op?.replace(/^: ?/, '') || '=';
  });
}

export function declare(roles: string): Shape {
  return as('assign', roles, (node) => Object.assign(node, { op: '=', declares: true }));
}

/** Shares a statement's type, modifiers and annotations among the variables that it declares. */
export const declaration: Shape = (node, file) => {
  const declared = node.children.filter((child) => child.kind === 'assign');
  const shared = node.children.filter((child) => child.field === 'type' || child.kind === 'annotation');
  for (const variable of declared) {
    addModifiers(variable, node.modifiers);
    for (const extra of shared) {
      const role = extra.kind === 'annotation' ? 'annotation' : 'type';
      variable.children.unshift({ ...extra, role, kind: role, value: text(extra, file), children: [] });
    }
  }
  node.children = declared;
  return splice(node, file);
};

/** Names the parameter after its target, unless that is a pattern. */
export function parameter(roles: string): Shape {
  return as('parameter', roles, (node) => {
    const target = inRole(node, 'target');
    if (target?.kind !== 'name') return;
    node.name = target.name;
    node.children = node.children.filter((child) => child !== target);
  });
}

const toParameter = parameter('target=#0');

/** Wraps a bare name or pattern. */
export const bareParameter: Shape = (node, file) =>
  node.kind === 'parameter' ? node : toParameter(draft('parameter', node.syntax, node, [node]), file);

export const parameters = spliceAs('parameter', bareParameter);

/** Also wraps bare parameters, and gives a method's own `this` the role of its object. */
export function callable(kind: 'function' | 'catch', roles: string): Shape {
  return as(kind, roles, (node, file) => {
    node.children = node.children.flatMap((child) => {
      if (child.role !== 'parameter') return child;
      const wrapped = bareParameter(child, file) as Draft;
      return playing(wrapped.name === 'this' ? 'object' : 'parameter', wrapped);
    });
  });
}

/** Named after what it calls; its arguments are its children. */
export const annotation = as('annotation', '', (node, file) => {
  node.name = /[\w.\\:]+/.exec(text(node, file))?.[0].replace(/.*[.\\:]/, '');
});

/** For grammars that put an annotation beside what it annotates. */
export function annotatedItems(kind: Kind): Shape {
  return as(kind, '', (node) => {
    const waiting: Draft[] = [];
    node.children = node.children.filter((child) => {
      if (child.kind === 'annotation') waiting.push(child);
      else if (child.kind === 'function' || child.kind === 'class') child.children.unshift(...waiting.splice(0));
      else waiting.length = 0;
      return child.kind !== 'annotation';
    });
  });
}

/** Binds `local` to a dotted path. */
export function importOf(local: string | undefined, path: string, span: Span): Draft {
  const node = named('import', local, span);
  node.value = path;
  return node;
}

/** An import that is one path, perhaps with an alias. `pattern` has the groups `path` and `alias`. */
export function pathImport(pattern: RegExp): Shape {
  return leaf((node, file) => {
    const { path = '', alias } = pattern.exec(text(node, file))?.groups ?? {};
    const dotted = path.replace(/\\|::/g, '.');
    return importOf(alias ?? dotted.replace(/.*\./, ''), dotted, node);
  });
}

/** Turns a flat run of `else if` clauses into nested ifs. */
export function branches(roles: string): Shape {
  return as('if', roles, (node) => {
    const [first, ...later] = node.children.filter((child) => child.role === 'else');
    node.children = node.children.filter((child) => !later.includes(child));
    let last = first;
    for (const clause of later) {
      last?.children.push(clause);
      last = clause;
    }
    for (let inner = first; inner?.kind === 'if'; inner = inRole(inner, 'else')) {
      Object.assign(inner, { end: node.end, endLine: node.endLine });
    }
  });
}

export const conditional = as('if', 'init=initializer condition then=consequence else=alternative');
export const returning = as('return', 'value=*');
export const throwing = as('throw', 'value=#0');
export const awaiting = as('await', 'value=*');
