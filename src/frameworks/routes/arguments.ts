import type { Node } from '../../languages/program.ts';
import { constantOf } from '../../semantic/constants.ts';
import { child, dottedName, excerpt, receiverOf, textOf } from '../../syntax/nodes.ts';

const METHOD = /^(?:Http|Map|Method)?(get|post|put|patch|delete|head|options)(?:Mapping)?$/i;
const PATH_OPTION = /^(value|path|url|uri|route|prefix|url_prefix)$/;
const MIDDLEWARE_OPTION = /^(middleware|dependencies|onRequest|preValidation|preHandler)$/;

/** A list's items, or the one value. */
export function itemsOf(node: Node | undefined): Node[] {
  return node?.kind === 'list' ? node.children.flatMap(itemsOf) : node ? [node] : [];
}

export function positionalIn(given: Node[]): Node[] {
  return given.filter(({ kind }) => kind !== 'pair' && kind !== 'map');
}

/** The value of a named argument, or of an entry in an object of options. */
export function optionsIn(given: Node[], name: RegExp): Node[] {
  return given
    .flatMap((node) => (node.kind === 'map' ? node.children : node))
    .flatMap((node) => (node.kind === 'pair' && name.test(node.name ?? '') ? (child(node, 'value') ?? []) : []));
}

export function textIn(node: Node | undefined): string | undefined {
  const [first] = itemsOf(node);
  // A symbol in Ruby's `%i[a b]`.
  if (first?.syntax === 'bare_symbol') return textOf(first.program, first);
  const value = first && constantOf(first);
  return typeof value === 'string' ? value : undefined;
}

export function pathIn(given: Node[]): string | undefined {
  const [first] = given;
  // Rails writes `get '/a' => 'notes#show'`.
  const key = first?.kind === 'pair' && first.op === '=>' ? child(first, 'key') : first;
  return textIn(optionsIn(given, PATH_OPTION)[0] ?? key);
}

export function joinPaths(parts: (string | undefined)[]): string | undefined {
  if (parts.every((part) => part === undefined)) return undefined;
  const written = parts.flatMap((part) => part?.replace(/^\^|\$$/g, '') || []);
  const path = `/${written.join('/')}`.replace(/\/+/g, '/');
  return written.length > 1 && written.at(-1) === '/' ? path.replace(/(.)\/$/, '$1') : path;
}

/** `GET` for `get`, `MapGet` and `GetMapping`. */
export function methodNamed(name: string | undefined): string | undefined {
  return METHOD.exec(name ?? '')?.[1]?.toUpperCase();
}

export function methodsIn(values: Node[]): string | undefined {
  const methods = values.flatMap(itemsOf).flatMap((item) => methodNamed(textIn(item) ?? item.name) ?? []);
  return methods.join('|') || undefined;
}

export function middlewareOptions(given: Node[]): Node[] {
  return optionsIn(given, MIDDLEWARE_OPTION).flatMap(itemsOf);
}

/** What a piece of middleware is called, without its arguments. */
export function middlewareName(node: Node): string {
  if (node.kind === 'function') return node.name ?? 'an inline function';
  if (node.kind === 'type') return /\b(?:Depends|Security)\(\s*([\w.]+)/.exec(node.value ?? '')?.[1] ?? '';
  if (node.kind === 'annotation') return node.name ?? '';
  if (node.kind !== 'call') return dottedName(node) ?? textIn(node) ?? node.name ?? excerpt(node.program, node, 30);
  if (withoutBind(node) !== node) return middlewareName(withoutBind(node));
  const argument = child(node, 'argument');
  const isAdapter = /^(Depends|Security|from_fn)$/.test(node.name ?? '');
  return middlewareName((isAdapter && argument) || (child(node, 'callee') ?? node.children[0] ?? node.program.root));
}

/** The function in `notes.show.bind(notes)`. */
export function withoutBind(node: Node): Node {
  return (node.kind === 'call' && node.name === 'bind' && receiverOf(node)) || node;
}
