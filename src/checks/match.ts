import * as v from 'valibot';
import type { Fix } from '../core/finding.ts';
import { excerpt } from '../syntax/nodes.ts';
import type { Node, Program } from '../languages/program.ts';
import type { Match, SourceTool } from './tool.ts';

export const NO_ARGUMENTS = v.strictObject({});

/** A fault where the code shows enough, and otherwise a suspicion. The question's yes means that it is real. */
export function judged(sure: boolean, question: string): Pick<Match, 'certainty' | 'question'> {
  return sure ? { certainty: 'likely' } : { certainty: 'suspected', question };
}

/** Shows nodes as their code. */
export function capture(program: Program, parts: Record<string, Node | string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(parts).map(([name, part]) => [name, typeof part === 'string' ? part : excerpt(program, part)]),
  );
}

export function matchAt(
  program: Program,
  node: Node,
  parts: Record<string, Node | string>,
  rest: Partial<Match> = {},
): Match {
  return { line: node.line, captures: capture(program, parts), certainty: 'likely', ...rest };
}

/** Replaces a node's text. */
export function rewrite({ text }: Program, node: Node, replacement: string): Fix {
  const lineEnd = text.indexOf('\n', node.end);
  const before = text.slice(text.lastIndexOf('\n', node.start) + 1, node.start);
  const after = text.slice(node.end, lineEnd < 0 ? undefined : lineEnd);
  return { start_line: node.line, end_line: node.endLine, text: before + replacement + after };
}

export function sourceTool(name: string, description: string, search: (program: Program) => Match[]): SourceTool {
  return { name, description, args: NO_ARGUMENTS, find: ({ program }) => (program ? search(program) : []) };
}

export function isC({ language }: Program): boolean {
  return language === 'c' || language === 'cpp';
}

export function isScript({ language }: Program): boolean {
  return language === 'javascript' || language === 'typescript';
}

/** No compiler checks its calls and members. */
export function isDynamic({ language }: Program): boolean {
  return language === 'javascript' || language === 'python' || language === 'ruby' || language === 'php';
}

/** For C and C++ alone. */
export function cTool(name: string, description: string, search: (program: Program) => Match[]): SourceTool {
  return sourceTool(name, description, (program) => (isC(program) ? search(program) : []));
}

/** A field or a method of the same class can be named without `this`. */
export function hasImplicitThis({ language }: Program): boolean {
  return /^(java|kotlin|csharp|cpp|ruby)$/.test(language);
}

/** The key of tables that treat JavaScript and TypeScript alike, and C and C++. */
export function familyOf(program: Program): string {
  return isScript(program) ? 'javascript' : isC(program) ? 'c' : program.language;
}
