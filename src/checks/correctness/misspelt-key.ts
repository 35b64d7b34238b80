import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import type { Module } from '../../project/index.ts';
import { pathsWith } from '../../project/search.ts';
import { decidedBy } from '../../semantic/expressions.ts';
import { child } from '../../syntax/nodes.ts';
import { codeOf, isScript, matchAt, pieceOf, replacing } from '../match.ts';
import { hasWrittenLine, moduleTool } from '../project/change.ts';
import { isSlipFor } from '../project/spelling.ts';
import { rewordingOf } from '../shared/words.ts';
import type { Match } from '../tool.ts';

/** A name of several words. Single words that are a letter apart are often both right, in two languages. */
const COMPOUND = /^(?=[a-zA-Z_]{8,60}$).*(?:[a-z][A-Z]|[a-zA-Z]_[a-zA-Z])/;
const SHORTEST_WORD = 5;

function nameOf(node: Node): string {
  return (node.kind === 'string' ? node.value : node.name) ?? '';
}

/** The keys, properties, functions and strings of a file. A variable's name says nothing of what others look for. */
const namesByStart = memo((program: Program) => {
  const nodes = (['pair', 'member', 'function', 'string'] as const).flatMap((kind) => program.all(kind));
  return groupBy([...new Set(nodes.map(nameOf))], (name) => name.slice(0, 2));
});

/** They differ within one long word, and not in its ending, as `parse` and `parsed` do. */
function differsInsideWord(name: string, other: string): boolean {
  const { from, to } = rewordingOf(name, other);
  const [word = '', meant = ''] = [...from, ...to];
  const isOneWord = from.length === 1 && to.length === 1 && meant.length >= SHORTEST_WORD;
  return isOneWord && !word.startsWith(meant) && !meant.startsWith(word);
}

function misspelt(module: Module, node: Node): Match[] {
  const name = nameOf(node);
  if (!COMPOUND.test(name) || !hasWrittenLine(module, node.line)) return [];
  const { program, path } = module;
  const meant = namesByStart(program)
    .get(name.slice(0, 2))
    ?.find((other) => isSlipFor(name, other) && differsInsideWord(name, other));
  if (!meant || program.text.split(name).length > 2) return [];
  // One condition may test for both spellings.
  const condition = node.parent && child(decidedBy(node.parent), 'condition');
  if (condition && codeOf(condition).includes(meant)) return [];
  const isOnlyHere = (word: string): boolean => pathsWith(word, module).items.every((other) => other === path);
  if (!pathsWith(name, module).complete || !isOnlyHere(name)) return [];
  if (program.text.split(meant).length <= 2 && isOnlyHere(meant)) return [];
  const place = pieceOf(node, codeOf(node).indexOf(name), name.length);
  return [matchAt(place, { name, meant }, { fix: replacing(place, meant) })];
}

export const misspeltKey = moduleTool(
  'misspelt-key',
  'A key, an assigned property or a string occurs nowhere else, and is one slip away from a name in its file.',
  (module) => {
    const { program } = module;
    // Elsewhere the compiler knows the fields. A property that is read is for `undefined-member`.
    const isOpen = traitsOf(program.root).dynamic || isScript(program.root);
    const keys = isOpen
      ? [...program.all('pair'), ...program.all('member').filter(({ role }) => role === 'target')]
      : [];
    return [...keys, ...program.all('string')].flatMap((node) => misspelt(module, node));
  },
);
