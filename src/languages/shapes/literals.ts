import type { Kind } from '../program.ts';
import { type Draft, type Lowering, type Shape, named, withRole, inRole, text } from './draft.ts';
import { as, leaf, splice } from './roles.ts';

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
  node.children = [withRole('value', named('name', written, node))];
  return Object.assign(node, { kind: 'pair', name: written });
});
