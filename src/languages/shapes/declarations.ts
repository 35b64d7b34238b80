import type { ClassForm, Kind } from '../program.ts';
import { type Draft, type Shape, addModifiers, draft, inRole, withRole, text } from './draft.ts';
import { as, splice, spliceAs } from './roles.ts';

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
    const written = inRole(node, 'target');
    const isRest = written?.kind === 'unary' && written.op === '...';
    if (isRest) addModifiers(node, [written.syntax.startsWith('dictionary') ? 'keywords' : 'rest']);
    const target = isRest ? written.children[0] : written;
    if (target?.kind !== 'name') return;
    node.name = target.name;
    node.children = node.children.filter((child) => child !== written);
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
      return withRole(wrapped.name === 'this' ? 'object' : 'parameter', wrapped);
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
      else if (child.kind === 'function' || child.kind === 'class' || child.declares)
        child.children.unshift(...waiting.splice(0));
      else waiting.length = 0;
      return child.kind !== 'annotation';
    });
  });
}

/** For languages that know a constructor by its name. */
export function constructorNamed(name: string, shape: Shape): Shape {
  return (node, file) => {
    const shaped = shape(node, file);
    if (node.name === name) addModifiers(node, ['constructor']);
    return shaped;
  };
}

export function classOf(form: ClassForm, roles = 'name body base parameter=:parameter'): Shape {
  return as('class', roles, (node) => (node.op = form));
}

/** Leaves each of a clause's types as one base of its class. */
export function bases(op?: 'implements'): Shape {
  return spliceAs('base', (base, file) => {
    Object.assign(base, { kind: 'type', op, value: text(base, file), name: undefined, children: [] });
    return base;
  });
}

/** One of an enum's members, as a constant field. */
export function enumMember(roles: string): Shape {
  const toAssign = declare(roles);
  return (node, file) => {
    const member = node.kind === 'name' ? draft('assign', 'enum_member', node, [node]) : node;
    addModifiers(member, ['static', 'const']);
    return toAssign(member, file);
  };
}

export const namespace = as('namespace', 'name body', (node) => {
  node.name = node.name?.replace(/\\|::/g, '.').replace(/\s+/g, '');
  node.op = undefined;
});
