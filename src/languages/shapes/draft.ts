import type { Kind, Node, Program, Role, Span } from '../program.ts';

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
    module: undefined,
    declares: false,
    modifiers: NO_MODIFIERS,
    start,
    end,
    line,
    endLine,
    parent: undefined,
    // Set, like the parent, once the tree is whole.
    program: undefined as unknown as Program,
    children,
  };
}

export function text(node: Span, file: Lowering): string {
  return file.text.slice(node.start, node.end);
}

export function withRole(role: Role | undefined, node: Draft): Draft {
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

/** A type whose text is that of the span. */
export function typeAt(span: Span, file: Lowering): Draft {
  const node = draft('type', 'type', span);
  node.value = text(span, file);
  return node;
}

/** From the start of one span to the end of another. */
export function spanning(first: Span, last: Span): Span {
  return { start: first.start, line: first.line, end: last.end, endLine: last.endLine };
}
