import type { Node } from '../../languages/program.ts';
import { typeOf } from '../../semantic/types.ts';

const ERROR_NAME = /^\$?(err\w*|\w+Err(or)?)$/;

/** A variable that holds an error, by its type or else by its name. */
export function isErrorVariable(node: Node): boolean {
  return node.kind === 'name' && (ERROR_NAME.test(node.name ?? '') || typeOf(node)?.name === 'error');
}
