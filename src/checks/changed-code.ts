import { type Run, runsOf } from '../change/lines.ts';
import { roleOf } from '../change/role.ts';
import type { ChangedFile } from '../change/types.ts';
import { memo } from '../core/memo.ts';
import { countWhile } from '../core/order.ts';
import type { Range } from '../languages/definition.ts';
import { languageOf } from '../languages/names.ts';
import type { Kind, Node, Program } from '../languages/program.ts';
import { moduleOf } from '../project/index.ts';
import { enclosing } from '../syntax/nodes.ts';
import type { Source } from '../syntax/source.ts';

/** A longer function that holds others is a module's wrapper, and counts as the top level. */
const LONGEST_FUNCTION = 400;

/** The part of a file where a change can have made a fault that lies within one function. */
export class ChangedCode {
  private readonly byKind = new Map<Kind, readonly Node[]>();

  constructor(
    private readonly program: Program | undefined,
    /** In order, and apart. */
    private readonly ranges: Range[],
  ) {}

  /** As `Program.all`. */
  all(kind: Kind): Node[] {
    let nodes = this.byKind.get(kind);
    if (!nodes) this.byKind.set(kind, (nodes = this.program?.all(kind).filter((node) => this.has(node)) ?? []));
    return [...nodes];
  }

  has({ start }: Node): boolean {
    return start < (this.ranges[countWhile(this.ranges, (range) => range.start <= start) - 1]?.end ?? 0);
  }

  /** A quick test before a costly one. The pattern must not be global. */
  mentions(pattern: RegExp): boolean {
    return this.ranges.some(({ start, end }) => pattern.test(this.program?.text.slice(start, end) ?? ''));
  }
}

/**
 * The outermost functions that the change touches, and the code outside all functions if it touches any of that. In a
 * new or renamed file, and in the base, it is everything, so the engine still finds what was there before.
 */
export const changedCode = memo((source: Source): ChangedCode => {
  const { program, path, text } = source;
  const file = moduleOf(source)?.project.change?.file(path);
  if (!program || !file || !isEditedInPlace(file)) return new ChangedCode(program, [{ start: 0, end: text.length }]);
  return new ChangedCode(program, touchedRanges(program, runsOf(file)));
});

/** Otherwise other rules may have read the base, and then every match is new. */
function isEditedInPlace({ path, status, before, after }: ChangedFile): boolean {
  if (status !== 'modified' || !before || after === null) return false;
  return roleOf(path, before) === roleOf(path, after) && languageOf(path, before) === languageOf(path, after);
}

function outermostFunctions(program: Program): Node[] {
  const all = program.all('function');
  const outer = new Set(all.map((node) => enclosing(node, 'function')));
  const isWrapper = (node: Node | undefined): boolean =>
    !node || (outer.has(node) && node.endLine - node.line > LONGEST_FUNCTION);
  return all
    .filter((node) => !isWrapper(node) && isWrapper(enclosing(node, 'function')))
    .sort((a, b) => a.start - b.start);
}

function touchedRanges(program: Program, runs: Run[]): Range[] {
  const functions = outermostFunctions(program);
  // Lines that were only removed lay between two lines of the head.
  const spans = runs.map(({ newStart, newEnd }) =>
    newEnd > newStart ? { first: newStart, last: newEnd - 1 } : { first: newStart - 1, last: newStart },
  );
  const isTouched = ({ line, endLine }: Node): boolean =>
    (spans[countWhile(spans, ({ last }) => last < line)]?.first ?? Infinity) <= endLine;
  const touchesTopLevel = spans.some(({ first, last }) => {
    const around = functions[countWhile(functions, ({ line }) => line < first) - 1];
    return !around || around.endLine <= last;
  });
  if (!touchesTopLevel) return functions.filter(isTouched);
  const left = functions.filter((node) => !isTouched(node));
  return [...left, undefined].map((next, at) => ({
    start: left[at - 1]?.end ?? 0,
    end: next?.start ?? program.text.length,
  }));
}
