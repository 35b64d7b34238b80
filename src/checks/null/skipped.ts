import type { Node } from '../../languages/program.ts';
import type { Definition } from '../../semantic/bindings.ts';
import { isPure, withWrappers } from '../../semantic/expressions.ts';
import { findAfter } from '../../semantic/paths.ts';
import { handlersOf, isDiscarded } from '../../semantic/statements.ts';
import { writes } from '../../semantic/uses.ts';
import { child, contains, enclosing } from '../../syntax/nodes.ts';
import { quote } from '../match.ts';
import { isLogging } from './paths.ts';

/** The outermost statement around a definition that does not hold the use too. */
function statementBeside({ node }: Definition, use: Node): Node {
  let outer = node;
  while (outer.parent && !contains(outer.parent, use)) outer = outer.parent;
  return outer.parent?.kind === 'try' && outer.role === 'body' ? outer.parent : outer;
}

/**
 * The one `if`, `try` or searching loop that holds all of these definitions, and that a path can pass without any of
 * them. A chain of `else if`, a switch or a second `if` may be known to cover every case.
 */
export function skippableAround(definitions: readonly Definition[], use: Node): Node | undefined {
  const [statement, other] = new Set(definitions.map((definition) => statementBeside(definition, use)));
  if (!statement || other || definitions.some(({ kind }) => kind !== 'assignment')) return undefined;
  const isRepeated = ({ node }: Definition): boolean => {
    const outer = enclosing(node, 'loop', 'switch', 'function');
    return !!outer && contains(statement, outer);
  };
  const isSearch = statement.kind === 'loop' && !!child(statement, 'value') && !child(statement, 'else');
  if (isSearch && !contains(statement, use))
    return definitions.every(({ node }) => enclosing(node, 'if', 'loop')?.kind === 'if') ? statement : undefined;
  if (statement.start > use.start || definitions.some(isRepeated)) return undefined;
  if (statement.kind === 'try')
    return definitions.every(({ value }) => value && !isPure(value)) ? statement : undefined;
  return statement.kind === 'if' && !child(statement, 'else') ? statement : undefined;
}

/**
 * Whether a read is reached from a statement that did not set its variable. A call in a handler may not return, as
 * `abort()` in another file does not. A handler that reads the variable expects the error from a later line.
 */
export function isPassedWithout(statement: Node, read: Node): boolean {
  if (statement.kind !== 'try') return true;
  const isInHandler = (node: Node): boolean => handlersOf(statement).some((handler) => contains(handler, node));
  const mayStop = (node: Node): boolean =>
    node.kind === 'call' && isInHandler(node) && isDiscarded(withWrappers(node)) && !isLogging(node);
  const passes = (node: Node): boolean => !writes(node, read) && !mayStop(node);
  return !isInHandler(read) && !!findAfter(statement, (node) => node === read, { passes });
}

/** When a path passes that statement with no definition. */
export function whenSkipped(statement: Node): string {
  const condition = child(statement, 'condition');
  if (statement.kind === 'loop') return `the loop on line ${statement.line} finds nothing`;
  if (!condition) return `the \`try\` on line ${statement.line} meets an error`;
  return `\`${quote(condition, 40)}\` is ${!child(statement, 'then')}`;
}
