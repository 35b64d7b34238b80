import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { pathsWith, wordPattern } from '../../project/search.ts';
import { bindingOf, isLocal } from '../../semantic/bindings.ts';
import { callsByName } from '../../semantic/functions.ts';
import { child, children, enclosing } from '../../syntax/nodes.ts';
import { isC, replacing } from '../match.ts';
import type { Match } from '../tool.ts';
import { hasWrittenLine } from './change.ts';
import { hintFor, isSlipFor } from './spelling.ts';

// A compiler finds an undefined name only in the code for its own platform. These tests read the rest.

function isConditional(node: Node): boolean {
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (/^preproc_(if|el)/.test(outer.syntax) || children(outer, 'annotation').some(({ name }) => name === 'cfg'))
      return true;
  }
  return false;
}

/** A C function that no other code mentions, and that differs from one that the file calls only by a slip. */
function misspeltCall(module: Module, call: Node): Match[] {
  const [callee, { name = '', program }] = [child(call, 'callee'), call];
  if (callee?.kind !== 'name' || bindingOf(callee) || !isConditional(call)) return [];
  // Each platform has its own variants of a function, such as `_stat` and `stat64`, so a letter more is no slip.
  const others = [...callsByName(program).keys()].flatMap((other) => other ?? []);
  const meant =
    others.find((other) => other !== name && other === name.replace(/(?<=[a-z])_(?=[a-z])/, '')) ??
    others.find((other) => other.length === name.length && isSlipFor(name, other));
  if (!meant || program.text.match(wordPattern(name, 'g'))?.length !== callsByName(program).get(name)?.length)
    return [];
  if (pathsWith(name, module).items.some((path) => path !== module.path)) return [];
  return [
    { line: call.line, captures: { name, advice: hintFor(meant) }, certainty: 'likely', fix: replacing(callee, meant) },
  ];
}

/** A Rust variable that only other functions have. */
function foreignVariable(node: Node): Match[] {
  const { name = '', role, parent, program } = node;
  if (role !== 'object' || parent?.op !== '.' || !/^(?!this$)[a-z]/.test(name) || !isConditional(node)) return [];
  const fn = enclosing(node, 'function');
  const isNamesake = (other: Node): boolean => other.name === name && isLocal(bindingOf(other));
  if (!fn || bindingOf(node) || !program.all('name').some(isNamesake)) return [];
  // A macro may bind it, in syntax that is not followed.
  const isMentioned = wordPattern(name).test(program.text.slice(fn.start, node.start).replace(/#\[.*/g, ''));
  return isMentioned ? [] : [{ line: node.line, captures: { name, advice: hintFor(undefined) }, certainty: 'likely' }];
}

export function uncompiledNames(module: Module): Match[] {
  const { program } = module;
  const written = (kind: 'call' | 'name'): Node[] =>
    program.all(kind).filter(({ line }) => hasWrittenLine(module, line));
  if (isC(program.root)) return written('call').flatMap((call) => misspeltCall(module, call));
  return program.text.includes('#[cfg') ? written('name').flatMap(foreignVariable) : [];
}
