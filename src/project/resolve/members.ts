import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { declaringClass } from '../../semantic/scopes.ts';
import { children } from '../../syntax/nodes.ts';
import type { Site } from '../types.ts';
import { classMember } from './classes.ts';
import { dotted } from './declarations.ts';
import { exported, nameIn, qualified } from './imports.ts';
import { type Instance, LIBRARY_MEMBER, LIBRARY_NAME, type Meaning, type Resolver, UNKNOWN, isOwn } from './meaning.ts';
import { assignedMember, literalMember, prototypeMember } from './objects.ts';
import { isStatic, separatesStatics } from './this.ts';

/** A method that is read like a field. */
function isGetter(fn: Node): boolean {
  const isProperty = children(fn, 'annotation').some(({ name }) => /property$/i.test(name ?? ''));
  return fn.modifiers.includes('get') || (isProperty && traitsOf(fn).family === 'python');
}

/** Java's records, Lombok and Kotlin give a field a getter that no text has. */
function accessedField(receiver: Instance, name: string, resolver: Resolver): Meaning | undefined {
  const { node } = receiver.site;
  const field =
    node.op === 'record'
      ? name
      : /^(?:get|is)([A-Z]\w*)/.exec(name)?.[1]?.replace(/^./, (first) => first.toLowerCase());
  const member =
    field && /^(java|kotlin)$/.test(node.program.language) ? classMember(receiver, field, false, resolver) : undefined;
  return member?.variable && member;
}

function ofClass(
  owner: Instance | { kind: 'class'; site: Site },
  name: string,
  called: boolean,
  resolver: Resolver,
): Meaning | undefined {
  const { site } = owner;
  const receiver = owner.kind === 'instance' ? owner : undefined;
  if (!receiver && name === 'prototype') return { kind: 'instance', site };
  const declared = site.node.kind === 'class' ? classMember(owner, name, called, resolver) : undefined;

  const member = isOwn(declared)
    ? declared
    : ((receiver ? prototypeMember : assignedMember)(site, name, resolver) ?? declared);
  if (member?.kind !== 'function') return (called && receiver && accessedField(receiver, name, resolver)) || member;

  const getter = member.sites.find(({ node }) => isGetter(node));
  if (getter && receiver)
    return { ...resolver.resultOf(getter, receiver), variable: { ...getter, name, kind: 'variable' } };
  const fitting = member.sites.filter(({ node }) => !separatesStatics(node) || isStatic(node) === !receiver);
  // A class may be given the methods of a Ruby module, but never those of its own instances.
  const isInstanceOnly = !receiver && member.sites.every(({ node }) => declaringClass(node)?.op === 'class');
  if (fitting.length === 0 && isInstanceOnly) return UNKNOWN;
  return { ...member, sites: fitting.length > 0 ? fitting : member.sites, receiver };
}

export function memberOf(object: Meaning, name: string, called: boolean, resolver: Resolver): Meaning | undefined {
  switch (object.kind) {
    case 'module':
      return exported(object, name, resolver);
    case 'scope':
      return nameIn(object.site, name, resolver);
    case 'namespace': {
      const inner = dotted(object.name, name);
      return qualified(inner, object.near, resolver, called) ?? { kind: 'namespace', name: inner, near: object.near };
    }
    case 'class':
      return ofClass({ kind: 'class', site: object.site }, name, called, resolver);
    case 'instance':
      return ofClass(object, name, called, resolver);
    case 'object':
      return literalMember(object.site, name, resolver);
    case 'function': {
      const [site] = object.sites;
      if (site && name === 'prototype') return { kind: 'instance', site };
      return site && assignedMember(site, name, resolver);
    }
    case 'library':
      return object.is === 'name' ? LIBRARY_NAME : object.is === 'value' ? LIBRARY_MEMBER : UNKNOWN;
    default:
      return UNKNOWN;
  }
}
