import type { ChangedFile } from '../change/types.ts';
import { groupBy } from '../core/groups.ts';
import { memo } from '../core/memo.ts';
import { countWhile } from '../core/order.ts';
import type { Kind, Node, Program } from '../languages/program.ts';
import { cached } from '../project/cache.ts';
import type { Module, Site } from '../project/index.ts';
import { familyOf } from './families.ts';

/** The lines that a change added or removed on one side, and those next to which it did the opposite. */
export interface Edits {
  own: Set<number>;
  beside: Set<number>;
}

/** Empty, or plainly one line of a comment. One that opens or closes a comment may switch code off. */
const NO_CODE = /^\s*((\/\/[/!]?|#|\*)( (?!.*\*\/)[^{}$?<]*)?)?$/;

export const removedTextOf = memo((file: ChangedFile): string =>
  file.hunks.flatMap(({ lines }) => lines.flatMap(({ kind, text }) => (kind === 'removed' ? text : []))).join('\n'),
);

export const editsOf = memo((file: ChangedFile): { head: Edits; base: Edits; oldLines: (line: number) => number } => {
  const lines = file.hunks.flatMap((hunk) => hunk.lines);
  const [added, removed] = [
    lines.filter(({ kind }) => kind === 'added'),
    lines.filter(({ kind }) => kind === 'removed'),
  ];
  const numbers = (some: typeof lines, side: 'newLine' | 'oldLine'): Set<number> =>
    new Set(some.filter(({ text }) => !NO_CODE.test(text)).map((line) => line[side]));
  return {
    head: { own: numbers(added, 'newLine'), beside: numbers(removed, 'newLine') },
    base: { own: numbers(removed, 'oldLine'), beside: numbers(added, 'oldLine') },
    oldLines: (line) =>
      line - countWhile(added, ({ newLine }) => newLine < line) + countWhile(removed, ({ newLine }) => newLine <= line),
  };
});

function linesOf({ line, endLine }: Node): number[] {
  return Array.from({ length: endLine - line + 1 }, (_, offset) => line + offset);
}

export function changedFile({ project, path }: Module): ChangedFile | undefined {
  return project.change?.file(path);
}

export function baseOf(module: Module): Module | undefined {
  const [file, { change }] = [changedFile(module), module.project];
  return file ? change?.before(file) : change?.base.module(module.path);
}

/** The first line of a node that the change added, leaving out the bodies of its callbacks. */
export function addedLineOf({ module, node }: Site): number | undefined {
  const file = changedFile(module);
  const bodies = node.children.filter(({ kind }) => kind === 'function');
  const isOwn = (line: number): boolean => !bodies.some((body) => body.line < line && line <= body.endLine);
  return file && linesOf(node).find((line) => editsOf(file).head.own.has(line) && isOwn(line));
}

const sorted = memo((lines: Set<number>): number[] => [...lines]);

/** The first of these lines that is no earlier than `line`. */
function firstFrom(lines: Set<number>, line: number): number {
  return sorted(lines)[countWhile(sorted(lines), (it) => it < line)] ?? Infinity;
}

/** The first line inside a node that was added, or before which one was removed. */
export function firstEditIn({ line, endLine }: Node, { own, beside }: Edits): number | undefined {
  const first = Math.min(firstFrom(own, line), firstFrom(beside, line + 1));
  return first <= endLine ? first : undefined;
}

export function isEdited(node: Node, edits: Edits): boolean {
  return firstEditIn(node, edits) !== undefined;
}

/** Whether a line was removed from a node, or its first line replaced. */
export function lostLine({ line, endLine }: Node, { beside }: Edits): boolean {
  return firstFrom(beside, line) <= endLine;
}

/** The functions that hold an edit, and the code outside them if it holds one. */
function familiesWith(edits: Edits, program: Program): Node[] {
  const edited = program.all('function').filter((node) => isEdited(node, edits) && familyOf(node) === node);
  const isOutside = (line: number): boolean =>
    line >= (edited[countWhile(edited, (node) => node.line < line) - 1]?.endLine ?? 0);
  return [...edits.own, ...edits.beside].some(isOutside) ? [...edited, program.root] : edited;
}

export const editedIn = memo((module: Module): Node[] => {
  const file = changedFile(module);
  return file ? familiesWith(editsOf(file).head, module.program) : [];
});

/** The same in the base, which this parses. */
export const editedBefore = memo((module: Module): Node[] => {
  const [file, old] = [changedFile(module), baseOf(module)];
  return file && old ? familiesWith(editsOf(file).base, old.program) : [];
});

const startingOn = memo((program: Program) => cached((kind: Kind) => groupBy(program.all(kind), ({ line }) => line)));

/** The same node in the base, for one on a line that the change left alone. */
export function twinInBase({ module, node }: Site): Site | undefined {
  const [old, file] = [baseOf(module), changedFile(module)];
  const line = file ? editsOf(file).oldLines(node.line) : node.line;
  const candidates = (old && startingOn(old.program)(node.kind).get(line)) ?? [];
  const alike =
    startingOn(module.program)(node.kind)
      .get(node.line)
      ?.filter(({ name }) => name === node.name) ?? [];
  const twin =
    node.kind === 'file' ? old?.program.root : candidates.filter(({ name }) => name === node.name)[alike.indexOf(node)];
  return old && twin && { module: old, node: twin };
}
