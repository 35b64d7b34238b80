import { functionName } from './nodes.ts';
import type { Kind, Node, Program } from '../languages/program.ts';

export interface Place {
  /** The innermost function around the line. */
  function?: Node;
  /** The innermost named one, with its classes and outer functions, such as `Cart.total`. */
  functionName?: string;
  /** Such as `class Cart > function total > if > return`. */
  astPath: string;
}

const AST_PATH_KINDS = new Set<Kind>(
  'class function if loop switch case try catch finally with defer return throw assign call'.split(' ') as Kind[],
);

/** Where a line stands in the program, down to the statement that starts on it. */
export function placeOf(program: Program, line: number): Place {
  const place: Place = { astPath: '' };
  const steps: string[] = [];
  const names: string[] = [];
  let node: Node | undefined = program.root;
  while ((node = node.children.find((inner) => inner.line <= line && line <= inner.endLine))) {
    if (!AST_PATH_KINDS.has(node.kind)) continue;
    const name = node.kind === 'function' ? functionName(node) : node.name;
    steps.push(name ? `${node.kind} ${name}` : node.kind);
    if (name && (node.kind === 'function' || node.kind === 'class')) names.push(name);
    if (node.kind === 'function') place.function = node;
    if (node.kind === 'function' && name) place.functionName = names.join('.');
    if (node.line === line && node.kind !== 'assign') break;
  }
  return { ...place, astPath: steps.join(' > ') || 'file' };
}
