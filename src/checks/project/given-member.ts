import { baseNameOf } from '../../change/tree.ts';
import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { type Absence, absenceInInstance } from '../../project/absence.ts';
import { ancestry } from '../../project/hierarchy.ts';
import { type Module, implementationsOf } from '../../project/index.ts';
import { pathsWith, wordPattern } from '../../project/search.ts';
import { isThis } from '../../semantic/bindings.ts';
import { originOf } from '../../semantic/definitions.ts';
import { holderOf, rootOf, withWrappers } from '../../semantic/expressions.ts';
import { child, find } from '../../syntax/nodes.ts';

// Most wrong members are right on some other object, so it matters whose member a file speaks of.

const OWN = /^(\$?this|self|cls|exports|static)$/;
const SETS_BY_NAME = /setattr|definePropert|define_\w*method|const_set|patch|\]\s*=[^=]/;

export function nameOfHolder(node: Node): string | undefined {
  const value = withWrappers(node.parent?.name === 'freeze' ? node.parent : node);
  return node.name ?? holderOf(value)?.name ?? (value.parent?.kind === 'pair' ? value.parent.name : undefined);
}

function setsComputedKey(node: Node): boolean {
  return node.kind === 'index' && node.role === 'target' && isThis(originOf(rootOf(node)));
}

/** Some code of its file sets an object's entries by computed keys, or copies others into it. */
function isExtended({ holder: { module, node } }: Absence): boolean {
  if (node.kind !== 'map') return false;
  const name = nameOfHolder(node);
  if (!name) return true;
  const word = wordPattern(name).source;
  const extension = new RegExp(
    `${word}\\[.*\\]\\s*(\\|\\||\\?\\?)?=[^=]|(assign|extend|merge|defaults|mixin)\\w*\\(\\s*${word}`,
  );
  return extension.test(module.program.text) || !!find(node, setsComputedKey);
}

/** A subclass has the member, or may have. */
function isInSubclass({ holder, name, access }: Absence): boolean {
  const { items, complete } = implementationsOf(holder);
  return !complete || items.some((subclass) => !absenceInInstance(subclass, name, access));
}

/** A class that is only meant to be completed, by code that may not name it as a base. */
function isIncomplete({ holder: { node } }: Absence): boolean {
  return node.op !== 'class' || node.modifiers.includes('abstract') || /Base|Abstract/.test(node.name ?? '');
}

/** Whether any code may give the holder this member: by assigning it, by a string, or in a subclass. */
export function mayBeGiven(absence: Absence, use: Node, near: Module): boolean {
  const { name, exact, holder, access } = absence;
  const { items, complete } = pathsWith(name, near);
  if (!complete || isExtended(absence)) return true;
  const word = wordPattern(name).source;
  // The word comes first, so that the search does not start again at each letter of each object.
  const assigned = new RegExp(`${word}(?<=([\\w$]*)(?:\\.|->|::|@)${word})\\s*(?::[^=\\n]+|\\|\\||\\?\\?)?=[^=>]`, 'g');
  const quoted = new RegExp(`(["']|(?<!:):)${word}(?!::)`);
  const declared = new RegExp(
    `(def|function|get|set) +(self\\.)?${word}|^[ \\t]*(\\w+ +){0,4}\\$?${word}\\s*([:=;,]|\\(.*\\{|$)`,
    'm',
  );
  const homes = new Set((holder.node.kind === 'class' ? ancestry(holder) : [holder]).map(({ module }) => module.path));
  const names = [nameOfHolder(holder.node), child(use, 'object')?.name, baseNameOf(holder.module.path).split('.')[0]];
  const aliases = new Set(names.map((each) => each?.toLowerCase()));
  // Only PHP holds a value to its declared type. Elsewhere, an object of any class may be passed for it.
  const isKnown = exact || isThis(child(use, 'object')) || traitsOf(use).family === 'php';
  const isAnyClass = !isKnown || traitsOf(use).family === 'ruby';

  const givesIt = (path: string): boolean => {
    const text = near.project.tree.read(path) ?? '';
    const objects = [...text.matchAll(assigned)].map(([, object = '']) => object);
    if (holder.node.kind === 'class' && (isAnyClass || homes.has(path)) && (objects.length > 0 || quoted.test(text)))
      return true;
    if (isAnyClass && declared.test(text)) return true;
    const mayBeHolder = (object: string): boolean =>
      OWN.test(object) ? homes.has(path) : absence.isInstance || aliases.has(object.toLowerCase()) || homes.has(path);
    const setsByName = access === 'field' && SETS_BY_NAME.test(text) && quoted.test(text);
    return objects.some(mayBeHolder) || (setsByName && (absence.isInstance || homes.has(path)));
  };
  if (items.some(givesIt)) return true;
  const isElsewhere = (path: string): boolean =>
    [assigned, declared].some((pattern) => (near.project.tree.read(path) ?? '').search(pattern) >= 0);
  if (exact || holder.node.kind !== 'class' || !items.some(isElsewhere)) return false;
  return (isIncomplete(absence) && traitsOf(use).family !== 'php') || isInSubclass(absence);
}
