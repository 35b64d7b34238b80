import { groupBy } from '../../core/groups.ts';
import { child, children, contains, enclosing, functionName } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import { countWhile } from '../../core/order.ts';
import type { Match, Revision, RevisionTool } from '../tool.ts';
import { keyOf, unasserted } from '../faults/expression.ts';
import { NO_ARGUMENTS } from '../match.ts';
import { memo } from '../../core/memo.ts';
import { isScope, nodesOf } from '../faults/scope.ts';
import { type ChangedLine, type Run, changedLinesByWord, changedLinesOf, headLineOf, runsOf } from './lines.ts';

/** One scope that exists on both sides of a change, and differs. */
export interface Edit {
  revision: Revision;
  before: Program;
  after: Program;
  older: Node;
  newer: Node;
  /** The same code on the other side, in both directions. */
  twins: Map<Node, Node>;
  /** Code with no twin. A node is among them as soon as anything inside it differs. */
  gone: Node[];
  fresh: Node[];
  /** How many names, literals and calls are new. With few, nothing can have taken over from what went. */
  novelty: number;
}

const SLIGHT = 6;
const SMALL_CHANGE = 20;
const LEAVES = new Set(['name', 'member', 'call', 'string', 'number']);

/** The edit took code away and put next to nothing in its place. */
export function isSlight(edit: Edit): boolean {
  return edit.novelty <= SLIGHT;
}

/** The whole change is a few lines, so no new code elsewhere can have made the old code needless. */
export function isSmall(edit: Edit): boolean {
  return changedLinesOf(edit.revision.siblings).length <= SMALL_CHANGE;
}

/** What weak evidence needs before it is reported without the model. */
export function isIsolated(edit: Edit): boolean {
  return isSlight(edit) && isSmall(edit);
}

function labelOf(scope: Node): string {
  const outer = enclosing(scope, 'class', 'function');
  const call = scope.role === 'argument' ? scope.parent : undefined;
  const route = call?.children.find((inner) => inner.kind === 'string')?.value;
  const own = scope.kind === 'function' ? (functionName(scope) ?? `${call?.name}(${route})`) : scope.name;
  return `${outer ? labelOf(outer) : ''}/${child(child(scope, 'object'), 'type')?.value ?? ''}${own ?? scope.kind}`;
}

/** The scopes that hold or border on these ranges of lines, by label. */
function touched(program: Program, ranges: [number, number][]): Map<string, Node[]> {
  const scopes = [program.root, ...program.all('function')].filter((scope) => {
    const range = ranges[countWhile(ranges, ([, end]) => end < scope.line)];
    return range && range[0] - 1 <= scope.endLine && isScope(scope);
  });
  return groupBy(scopes, labelOf);
}

export function parametersKey(scope: Node): string {
  return children(scope, 'parameter').map(keyOf).join();
}

/** Among scopes with one label, such as overloads, equal parameters decide and then order. */
function pairScopes(before: Program, after: Program, runs: Run[]): [Node, Node][] {
  const olds = touched(
    before,
    runs.map((run) => [run.oldStart, run.oldEnd]),
  );
  const news = touched(
    after,
    runs.map((run) => [run.newStart, run.newEnd]),
  );
  return [...olds].flatMap(([label, group]) => {
    const candidates = news.get(label) ?? [];
    if (candidates.length === group.length)
      return group.map((older, index): [Node, Node] => [older, candidates[index] as Node]);
    const alike = groupBy(candidates, parametersKey);
    return [...groupBy(group, parametersKey)].flatMap(([key, [older, other]]): [Node, Node][] => {
      const [newer, another] = alike.get(key) ?? [];
      return older && newer && !other && !another ? [[older, newer]] : [];
    });
  });
}

/** Matches the largest equal pieces: first those on unchanged lines, then the rest in order. */
function align(olds: Node[], news: Node[], runs: Run[]): Map<Node, Node> {
  const twins = new Map<Node, Node>();
  const join = (older: Node, newer: Node): void => {
    if (!twins.has(older) && !twins.has(newer)) twins.set(older, newer).set(newer, older);
    older.children.forEach((inner, index) => {
      const other = newer.children[index];
      if (other) join(unasserted(inner), unasserted(other));
    });
  };
  const pass = (
    unmatched: Node[],
    keyBefore: (node: Node) => string | undefined,
    keyAfter: (node: Node) => string,
  ): void => {
    const waiting = groupBy(news.toReversed(), (node) => (twins.has(node) ? undefined : keyAfter(node)));
    for (const older of unmatched) {
      const candidates = twins.has(older) ? undefined : waiting.get(keyBefore(older) ?? '');
      let newer = candidates?.pop();
      while (newer && twins.has(newer)) newer = candidates?.pop();
      if (newer) join(older, newer);
    }
  };
  const placed = (node: Node): string | undefined => {
    const { line, changed } = headLineOf(runs, node.line);
    return changed ? undefined : `${line} ${keyOf(node)}`;
  };
  pass(olds, placed, (node) => `${node.line} ${keyOf(node)}`);
  // Large pieces go first, so that a small one cannot take a part of another's twin.
  const rest = olds.filter((node) => !twins.has(node));
  pass(
    rest.sort((one, other) => other.end - other.start - (one.end - one.start)),
    keyOf,
    keyOf,
  );
  return twins;
}

function alignable(scope: Node): Node[] {
  return nodesOf(scope).filter((node) => unasserted(node) === node);
}

/** Of a patch alone, only a function that one hunk shows from its first line to its last can be judged. */
function isInView({ file }: Revision, program: Program, scope: Node): boolean {
  if (!file.partial) return true;
  if (scope.kind !== 'function' || program.errors.some((error) => contains(scope, error))) return false;
  // Where indentation ends a function, it may go on past the hunk.
  const isClosed = (last: number): boolean => scope.endLine < last || program.language !== 'python';
  return file.hunks.some(({ newStart, newLines }) => {
    const last = newStart + newLines - 1;
    return newStart <= scope.line && scope.endLine <= last && isClosed(last);
  });
}

const editsOf = memo((revision: Revision): Edit[] => {
  const runs = runsOf(revision.file);
  const [before, after] = [revision.before.program, revision.after.program];
  if (!before || !after || before.language !== after.language) return [];
  const pairs = pairScopes(before, after, runs).filter(([, newer]) => isInView(revision, after, newer));
  return pairs.map(([older, newer]) => {
    const [olds, news] = [alignable(older), alignable(newer)];
    const twins = align(olds, news, runs);
    const gone = olds.filter((node) => !twins.has(node));
    const fresh = news.filter((node) => !twins.has(node));
    const novelty = fresh.filter((node) => LEAVES.has(node.kind)).length;
    return { revision, before, after, older, newer, twins, gone, fresh, novelty };
  });
});

export interface EditTool extends RevisionTool {
  search(edit: Edit): Match[];
}

export function editTool(name: string, description: string, look: (edit: Edit) => Match[]): EditTool {
  // One match a line, a sure one first.
  const search = memo((edit: Edit) =>
    [...groupBy(look(edit), (match) => match.line).values()].flatMap(
      (group) => group.find((match) => match.certainty !== 'suspected') ?? group.slice(0, 1),
    ),
  );
  return { name, description, args: NO_ARGUMENTS, search, compare: (revision) => editsOf(revision).flatMap(search) };
}

/** A match where `lost` used to stand, or at `place` in the head. */
export function lossOf(edit: Edit, lost: Node, rest: Omit<Match, 'line'>, place?: Node): Match {
  const line = place?.line ?? Math.min(headLineOf(runsOf(edit.revision.file), lost.line).line, edit.newer.endLine);
  const code = edit.revision.before.lines[lost.line - 1]?.trim() ?? '';
  const removed = [{ line: lost.line, code, note: 'before the change' }];
  return { line, removed, ...rest };
}

/** The lines with this word that the change adds or removes, in any file. */
export function changedLines(edit: Edit, kind: 'added' | 'removed', word: string): ChangedLine[] {
  return changedLinesByWord(edit.revision.siblings).get(`${kind} ${word}`) ?? [];
}

/** Those of them that lie outside the edited scope. */
export function changedElsewhere(edit: Edit, kind: 'added' | 'removed', word: string): ChangedLine[] {
  const own = linesOf(kind === 'added' ? edit.newer : edit.older);
  return changedLines(edit, kind, word).filter(
    ({ path, oldLine, newLine }) => path !== edit.revision.file.path || !own.has(kind === 'added' ? newLine : oldLine),
  );
}

/** New code outside the edited scope speaks of the same thing, so what went may only have moved. */
export function isAddedElsewhere(edit: Edit, word: string): boolean {
  return changedElsewhere(edit, 'added', word).length > 0;
}

export const wordsIn = memo((program: Program) => new Set(program.text.match(/\w+/g)));

const linesOf = memo((scope: Node) => new Set([scope, ...nodesOf(scope)].map((node) => node.line)));

/** Where a node stands among code that is not itself a body: equal for a node and for what replaced it. */
function slotOf(node: Node): string {
  const outer = node.parent;
  if (!outer) return '';
  const beside = outer.children.map((inner) =>
    inner === node ? '_' : /^(then|else|body)$/.test(inner.role ?? '') ? '' : keyOf(inner),
  );
  return `${outer.kind} ${outer.name} ${node.role} ${beside.join()}`;
}

/** Slots among more siblings than this, or further away in lines, are not compared. */
const WIDEST = 12;

const freshBySlot = memo((edit: Edit) => {
  const parts = edit.fresh.flatMap((node) => (node.children.length > WIDEST ? [] : node.children));
  return groupBy(
    parts.sort((one, other) => one.line - other.line),
    slotOf,
  );
});

/** What stands where a node that is gone stood: new code, or a part of that node. */
export function replacementsOf(edit: Edit, node: Node): Node[] {
  const all = ((node.parent?.children.length ?? 0) <= WIDEST && freshBySlot(edit).get(slotOf(node))) || [];
  const { line } = headLineOf(runsOf(edit.revision.file), node.line);
  const from = countWhile(all, (other) => other.line < line - WIDEST);
  return all
    .slice(from, from + WIDEST)
    .filter((other) => other.line <= line + WIDEST && contains(node, edit.twins.get(other) ?? node));
}

/** The twin of `inner`, when it now stands in the very place of `wrapper`. */
export function unwrapped(edit: Edit, wrapper: Node, inner: Node | undefined): Node | undefined {
  const twin = inner && edit.twins.get(unasserted(inner));
  return twin && replacementsOf(edit, wrapper).includes(twin) ? twin : undefined;
}
