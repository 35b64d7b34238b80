import type { Step } from '../../core/finding.ts';
import { memo } from '../../core/memo.ts';
import { countWhile } from '../../core/order.ts';
import type { Node } from '../../languages/program.ts';
import { type Module, type Site, moduleOf } from '../../project/index.ts';
import { NO_ARGUMENTS, codeOf } from '../match.ts';
import type { Match, RevisionTool, SourceTool } from '../tool.ts';

/** A line this long is a library that was pasted in. */
const MINIFIED = 1000;

/** Undefined on the base's side, where every line is searched for what was already wrong. */
const addedLines = memo(({ project, path }: Module): number[] | undefined => {
  const hunks = project.change && (project.change.file(path)?.hunks ?? []);
  return hunks?.flatMap(({ lines }) => lines.flatMap(({ kind, newLine }) => (kind === 'added' ? newLine : [])));
});

/** Whether the change wrote any of these lines. Following a name into other files is only paid for there. */
export function hasWrittenLine(module: Module, first: number, last = first): boolean {
  const lines = addedLines(module);
  return !lines || (lines[countWhile(lines, (line) => line < first)] ?? Infinity) <= last;
}

export function isWritten({ module, node }: Site): boolean {
  return hasWrittenLine(module, node.line, node.endLine);
}

/** A callback's body is no part of the call that it is passed to. */
export function isCallWritten({ module, node }: Site): boolean {
  const last = node.children.at(-1);
  return hasWrittenLine(module, node.line, last?.kind === 'function' ? last.line : node.endLine);
}

export function writtenCalls(module: Module): Node[] {
  return module.program.all('call').filter((node) => isCallWritten({ module, node }));
}

/** The same file before the change. Undefined for a new one. */
export function earlierModule({ project, path }: Module): Module | undefined {
  const file = project.change?.file(path);
  const oldPath = file ? file.oldPath : path;
  return oldPath === null ? undefined : project.change?.base.module(oldPath);
}

/** In code that has been running for long, a mere inconsistency is seldom a fault. */
export function isSettled({ project }: Module): boolean {
  return !!project.change?.isSettled;
}

/** What a node that the change did not write was in the base. */
export function earlierSite({ module, node }: Site): Site | undefined {
  const earlier = earlierModule(module);
  const code = codeOf(node);
  const alike = ({ program }: Module): Node[] =>
    program.all(node.kind).filter((each) => each.end - each.start === code.length && codeOf(each) === code);
  const candidates = earlier ? alike(earlier) : [];
  const found = candidates[alike(module).indexOf(node)] ?? candidates.at(-1);
  return earlier && found && { module: earlier, node: found };
}

/** Without the text of its strings, since the secrets of other files are not known, and so are not masked. */
export function codeAt({ module, node }: Site): string {
  const isName = node.kind === 'import' || node.kind === 'export' || node.kind === 'pair';
  const code = isName ? (module.source.lines[node.line - 1] ?? '') : codeOf(node);
  const flat = code
    .slice(0, 300)
    .replace(/(["'`])(?:\\.|(?!\1)[^\\])*(?:\1|$)/g, (text) => (text.slice(1, -1) === node.module ? text : '"…"'))
    .replace(/\s+/g, ' ')
    .trim();
  return flat.length > 70 ? `${flat.slice(0, 69)}…` : flat;
}

export function stepAt(site: Site, from: Module, note: string): Step {
  const file = site.module.path === from.path ? {} : { file: site.module.path };
  return { ...file, line: site.node.line, code: codeAt(site), note };
}

export function placeAt({ module, node }: Site, from: Module): string {
  return module.path === from.path ? `line ${node.line}` : `${module.path}:${node.line}`;
}

/** A search has limits, so there may be others still. */
export function andMore(sites: readonly unknown[]): string {
  return sites.length > 1 ? ` (and at least ${sites.length - 1} more)` : '';
}

export function moduleTool(name: string, description: string, search: (module: Module) => Match[]): SourceTool {
  return {
    name,
    description,
    args: NO_ARGUMENTS,
    find(source) {
      const module = moduleOf(source);
      return module ? search(module).filter(({ line }) => (source.lines[line - 1]?.length ?? 0) < MINIFIED) : [];
    },
  };
}

export function modulesTool(
  name: string,
  description: string,
  compare: (before: Module, after: Module) => Match[],
): RevisionTool {
  return {
    name,
    description,
    args: NO_ARGUMENTS,
    compare(revision) {
      const [before, after] = [moduleOf(revision.before), moduleOf(revision.after)];
      return before && after ? compare(before, after) : [];
    },
  };
}
