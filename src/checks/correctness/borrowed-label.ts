import type { Node } from '../../languages/program.ts';
import { routineOf } from '../../semantic/uses.ts';
import { functionsByName } from '../../semantic/functions.ts';
import { contains, find, functionName } from '../../syntax/nodes.ts';
import { codeOf, matchAt, quote } from '../match.ts';
import type { Match } from '../tool.ts';

const LONGEST = 120;
const SHORTEST_FUNCTION = 4;
/** A name of several words, which ordinary text does not hold by chance. */
const COMPOUND = /\b\w*[a-z](?:[A-Z]|_[a-z])\w+/g;

/** A string by which another function names itself, as in a log line that was copied along with that function. */
export function borrowedLabel(label: Node): Match[] {
  const { value = '', program } = label;
  const [name, second] =
    value.length > LONGEST ? [] : (value.match(COMPOUND) ?? []).filter((word) => functionsByName(program).has(word));
  const [source, overload] = (name && !second && functionsByName(program).get(name)) || [];
  const own = routineOf(label);
  const ownName = functionName(own);
  if (!name || !source || overload || !ownName || own.parent?.kind !== source.parent?.kind || contains(source, own))
    return [];
  const isRelated =
    ownName.includes(name.replace(/s$/, '')) || codeOf(own).split(name).length > 2 || codeOf(source).includes(ownName);
  const holds = (fn: Node, text: string): boolean =>
    !!find(fn, (node) => node.kind === 'string' && node.value === text && node.parent?.name === label.parent?.name);
  // A short function is an accessor, whose name is that of the key that it reads.
  if (
    isRelated ||
    // A key, a file, a route or a value that is compared is no label.
    /url|route|reverse|redirect/i.test(label.parent?.name ?? '') ||
    /\.[a-z]{2,5}$/.test(value) ||
    label.role === 'key' ||
    /^[!=]==?$/.test(label.parent?.op ?? '') ||
    source.endLine - source.line < SHORTEST_FUNCTION ||
    !/^["'`]/.test(codeOf(label)) ||
    !holds(source, value)
  )
    return [];
  // Other functions put their own name there, and none has this one's.
  const others = program
    .all('function')
    .filter((fn) => fn !== source && fn !== own && !contains(fn, own) && !contains(own, fn) && !contains(source, fn));
  const isHabit = others.some((fn) => functionName(fn) && holds(fn, value.replace(name, functionName(fn) ?? '')));
  if (!isHabit || others.some((fn) => holds(fn, value))) return [];
  return [
    matchAt(label, { slip: `${quote(label)} names \`${name}\`, from which it was copied, and this is \`${ownName}\`` }),
  ];
}
