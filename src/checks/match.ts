import * as v from 'valibot';
import type { Fix } from '../core/finding.ts';
import { countWhile } from '../core/order.ts';
import type { Node, Program } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { excerpt, textOf } from '../syntax/nodes.ts';
import { type ChangedCode, changedCode } from './changed-code.ts';
import type { Match, SourceTool } from './tool.ts';

export const NO_ARGUMENTS = v.strictObject({});

/** A fault where the code shows enough, and otherwise a suspicion. The question's yes means that it is real. */
export function judged(sure: boolean, question: string): Pick<Match, 'certainty' | 'question'> {
  return sure ? { certainty: 'likely' } : { certainty: 'suspected', question };
}

/** A node's code, on one line and cut short for a message. */
export function quote(node: Node, width?: number): string {
  return excerpt(node.program, node, width);
}

/** A node's code, whole. */
export function codeOf(node: Node): string {
  return textOf(node.program, node);
}

/** Shows nodes as their code. */
export function capture<Name extends string>(parts: Record<Name, Node | string>): Record<Name, string> {
  const entries = Object.entries<Node | string>(parts);
  return Object.fromEntries(
    entries.map(([name, part]) => [name, typeof part === 'string' ? part : quote(part)]),
  ) as Record<Name, string>;
}

export function matchAt(node: Node, parts: Record<string, Node | string>, rest: Partial<Match> = {}): Match {
  return { line: node.line, captures: capture(parts), certainty: 'likely', ...rest };
}

/** A piece of a node's text as a place of its own, from an offset within the node. */
export function pieceOf(node: Node, offset: number, length: number): Node {
  const lineAt = (end: number): number => node.line + codeOf(node).slice(0, end).split('\n').length - 1;
  const start = node.start + offset;
  return { ...node, start, end: start + length, line: lineAt(offset), endLine: lineAt(offset + length) };
}

/** The fix that replaces a node's text. */
export function replacing(node: Node, replacement: string): Fix {
  const { text } = node.program;
  const lineEnd = text.indexOf('\n', node.end);
  const before = text.slice(text.lastIndexOf('\n', node.start) + 1, node.start);
  const after = text.slice(node.end, lineEnd < 0 ? undefined : lineEnd);
  return { start_line: node.line, end_line: node.endLine, text: before + replacement + after };
}

/** The last identifier in a node, by which other code would speak of the same thing. */
export function wordOf(node: Node | undefined): string {
  if (!node) return '';
  return node.name?.replace(/\W/g, '') ?? wordOf(node.children.find((inner) => inner.kind !== 'type'));
}

/** `closeAll`, `close_all` and `CloseAll` as `close all`. */
export function wordsOf(name: string | undefined): string {
  return (name ?? '')
    .replace(/([a-z\d]|[A-Z]{2}(?=[A-Z][a-z]{2}))([A-Z])/g, '$1 $2')
    .replace(/[\W_]+/g, ' ')
    .trim()
    .toLowerCase();
}

/** A comment stands in the node, or after it on its last line. */
export function hasComment(node: Node): boolean {
  const { comments } = node.program;
  const comment = comments[countWhile(comments, ({ start }) => start < node.start)];
  return !!comment && comment.line <= node.endLine;
}

export function isC(node: Node): boolean {
  return traitsOf(node).family === 'c';
}

export function isScript(node: Node): boolean {
  return traitsOf(node).family === 'javascript';
}

/** `code` is the part of the program that the change touches. */
type Search = (program: Program, code: ChangedCode) => Match[];

export function sourceTool(name: string, description: string, search: Search): SourceTool {
  return {
    name,
    description,
    args: NO_ARGUMENTS,
    find: (source) => (source.program ? search(source.program, changedCode(source)) : []),
  };
}

/** For C and C++ alone. */
export function cTool(name: string, description: string, search: Search): SourceTool {
  return sourceTool(name, description, (program, code) => (isC(program.root) ? search(program, code) : []));
}
