import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { type Absence, absenceAt } from '../../project/absence.ts';
import { type Module, type Site, exportsOf, membersOf } from '../../project/index.ts';
import { pathsWith, wordPattern } from '../../project/search.ts';
import { conditionsAt } from '../../semantic/conditions.ts';
import { decidedBy, holderOf, isCoalescing, isLogical, isNegation } from '../../semantic/expressions.ts';
import { dottedName, enclosing, excerpt, textOf } from '../../syntax/nodes.ts';
import type { Match } from '../tool.ts';
import { isWritten, moduleTool } from './change.ts';
import { hintFor, meantBy } from './spelling.ts';

/** The code allows for the name not being there. */
export function isProbed({ module, node }: Site): boolean {
  const { parent, name = '' } = node;
  const isTested =
    !!decidedBy(node) ||
    isLogical(parent) ||
    isCoalescing(parent) ||
    isNegation(parent) ||
    /^(typeof|delete|\?\.|[!=]==?)$/.test(parent?.op ?? '');
  if (isTested && /^(javascript|php)$/.test(traitsOf(node).family) && node.role !== 'callee') return true;
  if (parent?.op === '?.' || /^(isset|empty|unset|defined\?)$/.test(parent?.name ?? parent?.op ?? '')) return true;
  const attempt = enclosing(node, 'try');
  const catches = attempt?.children.filter(({ kind }) => kind === 'catch') ?? [];
  if (catches.some((each) => /(Attribute|Name|Import|ModuleNotFound|NoMethod)Error/.test(textOf(module.program, each))))
    return true;
  const word = wordPattern(name.replace(/^\$/, ''));
  return conditionsAt(node).some(
    ({ test }) =>
      word.test(textOf(module.program, test)) ||
      /instanceof|isinstance|is_a|kind_of/.test(textOf(module.program, test)),
  );
}

function nameOfHolder(node: Node): string | undefined {
  return node.name ?? holderOf(node.parent?.name === 'freeze' ? node.parent : node)?.name;
}

/** Whether any code may give an object this name: by assigning it, by a string, or in a subclass. */
export function mayBeGiven({ name, exact, holder }: Absence, near: Module): boolean {
  const word = name.replace(/[^\w]/g, '\\$&');
  const ways = [`(\\.|->|@)${word}\\s*(:[^=\\n]+|\\|\\||\\?\\?)?=[^=>]`, `["':]${word}(?!\\w)`];
  if (!exact)
    ways.push(
      `(def|function|get|set) +(self\\.)?${word}(?!\\w)`,
      `^[ \\t]*(\\w+ +){0,4}\\$?${word}\\s*([:=;,]|\\(.*\\{|$)`,
    );
  const pattern = new RegExp(ways.join('|'), 'm');
  const { items, complete } = pathsWith(name, near);
  // Some code sets its entries by computed keys.
  const holderName = nameOfHolder(holder.node);
  const isIndexed =
    holder.node.kind === 'map' && (!holderName || holder.module.program.text.includes(`${holderName}[`));
  return !complete || isIndexed || items.some((path) => pattern.test(near.project.tree.read(path) ?? ''));
}

export function describeHolder({ module, node }: Site): string {
  if (node.kind === 'file') return module.path;
  return `\`${nameOfHolder(node) ?? 'the object'}\` in ${module.path}`;
}

export function namesIn(holder: Site): string[] {
  if (holder.node.kind === 'map') return holder.node.children.map(({ name = '' }) => name);
  return holder.node.kind === 'file' ? exportsOf(holder.module).items : membersOf(holder).items.map(({ name }) => name);
}

/** Every Ruby object has hundreds of methods from its libraries, so there only a misspelling is told. */
function isTold(node: Node, { holder }: Absence, meant: string | undefined): boolean {
  if (traitsOf(node).family === 'ruby') return meant !== undefined && node.role === 'callee';
  // An object that is data may be a default for others that have more.
  const isConstant = /^[A-Z]/.test(nameOfHolder(holder.node) ?? '');
  return holder.node.kind !== 'map' || isConstant || node.role === 'callee' || meant !== undefined;
}

function search(module: Module): Match[] {
  const { program } = module;
  const members = program.all('member').filter(({ role }) => role !== 'target');
  const isNew = (node: Node): boolean => isWritten({ module, node });
  const known = new Set(members.filter((node) => !isNew(node)).map(dottedName));
  return members.flatMap((node) => {
    const site = { module, node };
    const absence = isNew(node) && !(dottedName(node) && known.has(dottedName(node))) ? absenceAt(site) : undefined;
    if (!absence || isProbed(site) || mayBeGiven(absence, module)) return [];
    const meant = meantBy(absence.name, namesIn(absence.holder));
    if (!isTold(node, absence, meant)) return [];
    const captures = {
      use: excerpt(program, node),
      name: absence.name,
      holder: describeHolder(absence.holder),
      advice: hintFor(meant),
    };
    return { line: node.endLine, captures, certainty: 'likely' };
  });
}

export const undefinedMember = moduleTool(
  'undefined-member',
  'A module, a class or a constant object is asked for a name that it does not have.',
  search,
);
