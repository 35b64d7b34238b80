import type { Node } from '../../languages/program.ts';
import { children } from '../../syntax/nodes.ts';
import { codeOf } from '../match.ts';

/** Whether a method runs when a property is read or when it is assigned, in JavaScript and Python. */
export function accessorKindOf(fn: Node): 'get' | 'set' | undefined {
  const decorators = children(fn, 'annotation').map(codeOf);
  if (fn.modifiers.includes('get') || decorators.includes('@property')) return 'get';
  return fn.modifiers.includes('set') || decorators.some((text) => text.endsWith('.setter')) ? 'set' : undefined;
}
