import type { ChangedFile } from '../change/types.ts';
import { memo } from '../core/memo.ts';
import type { Node } from '../languages/program.ts';
import type { Module, Site } from '../project/index.ts';

/** The lines that a change added or removed on one side, and those next to which it did the opposite. */
export interface Edits {
  own: Set<number>;
  beside: Set<number>;
}

export const editsOf = memo((file: ChangedFile): { head: Edits; base: Edits; oldLines: (line: number) => number } => {
  const lines = file.hunks.flatMap((hunk) => hunk.lines);
  const [added, removed] = [
    lines.filter(({ kind }) => kind === 'added'),
    lines.filter(({ kind }) => kind === 'removed'),
  ];
  return {
    head: { own: new Set(added.map(({ newLine }) => newLine)), beside: new Set(removed.map(({ newLine }) => newLine)) },
    base: { own: new Set(removed.map(({ oldLine }) => oldLine)), beside: new Set(added.map(({ oldLine }) => oldLine)) },
    oldLines: (line) =>
      line -
      added.filter(({ newLine }) => newLine < line).length +
      removed.filter(({ newLine }) => newLine <= line).length,
  };
});

export function linesOf({ line, endLine }: Node): number[] {
  return Array.from({ length: endLine - line + 1 }, (_, offset) => line + offset);
}

export function changedFile({ project, path }: Module): ChangedFile | undefined {
  return project.change?.file(path);
}

export function baseOf(module: Module): Module | undefined {
  const file = changedFile(module);
  const path = file ? file.oldPath : module.path;
  return path === null ? undefined : module.project.change?.base.module(path);
}

/** The first line of a node that the change added, leaving out the bodies of its callbacks. */
export function addedLineOf({ module, node }: Site): number | undefined {
  const file = changedFile(module);
  const bodies = node.children.filter(({ kind }) => kind === 'function');
  const isOwn = (line: number): boolean => !bodies.some((body) => body.line < line && line <= body.endLine);
  return file && linesOf(node).find((line) => editsOf(file).head.own.has(line) && isOwn(line));
}

export function isEdited({ line, endLine }: Node, { own, beside }: Edits): boolean {
  return [...own].some((at) => line <= at && at <= endLine) || [...beside].some((at) => line < at && at <= endLine);
}

/** The same node in the base, for one on a line that the change left alone. */
export function twinInBase({ module, node }: Site): Site | undefined {
  const [old, file] = [baseOf(module), changedFile(module)];
  const line = file ? editsOf(file).oldLines(node.line) : node.line;
  const isTwin = (it: Node): boolean => it.line === line && it.name === node.name;
  const twin = node.kind === 'file' ? old?.program.root : old?.program.all(node.kind).find(isTwin);
  return old && twin && { module: old, node: twin };
}
