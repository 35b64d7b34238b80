import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { find } from '../../syntax/nodes.ts';
import { NO_ROW, type LookUp } from './library.ts';

/** Code that fills a database looks up what it has just made. */
const SEEDS = /(^|\/)(seed(s|ers?)?|database\/factories)(\/|\.\w+$)/i;
/** Laravel's rule that a value names a row, as in `'team_id' => 'required|exists:teams,id'`. */
const EXISTS_RULE = /['"](\w+)['"] *=>[^\n]{0,200}?\bexists[:(]/g;

/** Something outside the function has made sure that the record is there. */
export function isKnownRecord(module: Module, call: Node, { when }: LookUp): boolean {
  if (when !== NO_ROW) return false;
  if (SEEDS.test(module.path)) return true;
  if (call.program.language !== 'php') return false;
  const validated = new Set([...call.program.text.matchAll(EXISTS_RULE)].map(([, key]) => key));
  return !!find(call, (node) => validated.has(node.kind === 'string' ? node.value : node.name));
}
