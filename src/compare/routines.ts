import type { ChangedFile } from '../change/types.ts';
import { groupBy } from '../core/groups.ts';
import { memo } from '../core/memo.ts';
import { countWhile } from '../core/order.ts';
import type { Node, Program } from '../languages/program.ts';
import { bindingOf, isLocal } from '../semantic/bindings.ts';
import { typeText } from '../semantic/types.ts';
import { isRoutine, nodesOf } from '../semantic/uses.ts';
import { child, children, enclosing, functionName } from '../syntax/nodes.ts';
import { grammarFor } from '../syntax/parse.ts';
import { sourceOf } from '../syntax/source.ts';
import { changedLinesWith } from './changed-words.ts';
import { runsOf } from '../change/lines.ts';
import { type Features, countFeatures, pairSimilar } from './similarity.ts';

/** A routine in the base, and what it became in the head. */
export interface RoutinePair {
  before: Node;
  after: Node;
  /** The changed file whose base held it. */
  origin: ChangedFile;
}

/** How alike a function must be to one with another name, or in another file, to be the same function. */
const LEAST_SIMILARITY = 0.6;
/** How many other files are parsed in search of a function that moved. */
const MOST_ORIGINS = 4;

/** Its name, with those of the classes and functions around it. An inline handler is named after its route. */
function labelOf(routine: Node): string {
  const outer = enclosing(routine, 'class', 'function');
  const call = routine.role === 'argument' ? routine.parent : undefined;
  const route = call?.children.find((inner) => inner.kind === 'string')?.value;
  const own = routine.kind === 'function' ? (functionName(routine) ?? `${call?.name}(${route})`) : routine.name;
  return `${outer ? labelOf(outer) : ''}/${typeText(child(child(routine, 'object'), 'type'))}${own ?? routine.kind}`;
}

/** The routines that hold or border on the changed lines of one side. */
function touched(program: Program, file: ChangedFile, side: 'old' | 'new'): Node[] {
  const runs = runsOf(file);
  return [program.root, ...program.all('function')].filter((routine) => {
    const run = runs[countWhile(runs, (each) => each[`${side}End`] < routine.line)];
    return run && run[`${side}Start`] - 1 <= routine.endLine && isRoutine(routine);
  });
}

function parameterTypes(routine: Node): string {
  return children(routine, 'parameter')
    .map((parameter) => typeText(child(parameter, 'type')))
    .join();
}

/** Among routines with one label, such as overloads, their number and order decide, or else their parameters. */
function pairByOrderOrParameters(olds: Node[], news: Node[]): [Node, Node][] {
  if (olds.length === news.length) return olds.map((older, index) => [older, news[index] as Node]);
  const alike = groupBy(news, parameterTypes);
  return [...groupBy(olds, parameterTypes)].flatMap(([key, [older, other]]): [Node, Node][] => {
    const [newer, another] = alike.get(key) ?? [];
    return older && newer && !other && !another ? [[older, newer]] : [];
  });
}

/** What a routine calls, reads and compares, whatever its own variables are named. */
function featuresOf(routine: Node): Features {
  return countFeatures(
    nodesOf(routine).flatMap((node) => {
      const word = isLocal(bindingOf(node)) ? undefined : (node.name ?? node.value);
      return word ? `${node.kind} ${word}` : [];
    }),
  );
}

const routinesByLabel = memo((program: Program) => groupBy(program.all('function').filter(isRoutine), labelOf));

/** The functions that the change takes out of a file. */
const functionsRemovedFrom = memo((file: ChangedFile): Node[] => {
  const before = sourceOf(file.oldPath ?? file.path, file.before ?? '').program;
  const after = sourceOf(file.path, file.after ?? '').program;
  if (!before || !after) return [];
  return [...routinesByLabel(before)].flatMap(([label, routines]) =>
    routinesByLabel(after).has(label) ? [] : routines,
  );
});

/** The function of the same name that the change took out of another file. */
function movedHere(routine: Node, file: ChangedFile, siblings: readonly ChangedFile[]): RoutinePair[] {
  const name = functionName(routine) ?? '';
  const paths = new Set(changedLinesWith(siblings, 'removed', name).map(({ path }) => path));
  paths.delete(file.path);
  if (paths.size === 0) return [];
  const grammar = grammarFor(file.path, routine.program.text);
  // Only this file's parser is known to be loaded.
  const isReadable = (other: ChangedFile): boolean =>
    !other.partial &&
    grammarFor(other.oldPath ?? other.path, other.before ?? '') === grammar &&
    grammarFor(other.path, other.after ?? '') === grammar;
  for (const origin of siblings.filter((other) => paths.has(other.path) && isReadable(other)).slice(0, MOST_ORIGINS)) {
    const namesakes = functionsRemovedFrom(origin).filter((other) => functionName(other) === name);
    const [pair] = pairSimilar(namesakes, [routine], featuresOf, LEAST_SIMILARITY);
    if (pair) return [{ before: pair[0], after: routine, origin }];
  }
  return [];
}

/** The routines of a file that the change touches, each with its earlier self, even if it was renamed or moved. */
export function pairRoutines(
  file: ChangedFile,
  before: Program,
  after: Program,
  siblings: readonly ChangedFile[],
): RoutinePair[] {
  const [olds, news] = [touched(before, file, 'old'), touched(after, file, 'new')];
  const newsByLabel = groupBy(news, labelOf);
  const pairs = [...groupBy(olds, labelOf)].flatMap(([label, group]) =>
    pairByOrderOrParameters(group, newsByLabel.get(label) ?? []),
  );
  const paired = new Set(pairs.flat());
  const unpaired = (routines: Node[], otherSide: Program): Node[] =>
    routines.filter((routine) => {
      const namesakes = routinesByLabel(otherSide).get(labelOf(routine)) ?? [];
      const hasStayed = namesakes.length === routinesByLabel(routine.program).get(labelOf(routine))?.length;
      return routine.kind === 'function' && !paired.has(routine) && !hasStayed;
    });
  const newRoutines = unpaired(news, before);
  const renamed = pairSimilar(unpaired(olds, after), newRoutines, featuresOf, LEAST_SIMILARITY);
  for (const [, newer] of renamed) paired.add(newer);
  return [
    ...[...pairs, ...renamed].map(([older, newer]) => ({ before: older, after: newer, origin: file })),
    ...newRoutines.flatMap((routine) => (paired.has(routine) ? [] : movedHere(routine, file, siblings))),
  ];
}
