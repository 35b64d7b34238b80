import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { type Absence, absenceAt } from '../../project/absence.ts';
import { type Module, type Site, exportsOf, implementationsOf, membersOf } from '../../project/index.ts';
import { wordPattern } from '../../project/search.ts';
import { bindingOf, isThis } from '../../semantic/bindings.ts';
import { conditionsAt } from '../../semantic/conditions.ts';
import { decidedBy, isCoalescing, isLogical, isNegation, rootOf } from '../../semantic/expressions.ts';
import { callsByName } from '../../semantic/functions.ts';
import { qualifiedName } from '../../semantic/names.ts';
import { child, children, contains, dottedName, enclosing } from '../../syntax/nodes.ts';
import { codeOf, matchAt } from '../match.ts';
import type { Match } from '../tool.ts';
import { hasWrittenLine, moduleTool } from './change.ts';
import { mayBeGiven, nameOfHolder } from './given-member.ts';
import { memberMeant } from './misspelt-member.ts';
import { hintFor, meantBy } from './spelling.ts';

const TYPE_TEST = /instanceof|isinstance|is_a|kind_of/;
const NAME_TEST = /\b(typeof|isset|empty|defined|in|window|globalThis|self|respond_to)\b/;

/** The code allows for the name not being there. */
export function isProbed({ node }: Site): boolean {
  const { parent, name = '' } = node;
  const isTested =
    !!decidedBy(node) ||
    isLogical(parent) ||
    isCoalescing(parent) ||
    isNegation(parent) ||
    /^(typeof|delete|\?\.|[!=]==?)$/.test(parent?.op ?? '');
  const isMember = node.kind !== 'name';
  // Nobody compares with a constant to see whether it is there.
  const other = parent?.kind === 'binary' ? parent.children.find((each) => each !== node) : undefined;
  const isCompared = /^[!=]==?$/.test(parent?.op ?? '') && other?.kind !== 'null' && other?.name !== 'undefined';
  const isConstant = /^[A-Z]/.test(name) && (isCompared || decidedBy(node)?.kind === 'case' || node.op === '::');
  const isLenient = /^(javascript|php)$/.test(traitsOf(node).family) && node.role !== 'callee';
  if (isMember && isTested && isLenient && !isConstant) return true;
  // A variable that does not exist fails in any other test.
  if (parent?.op === 'typeof' || (node.program.language === 'php' && isCoalescing(parent))) return true;
  if ((isMember && parent?.op === '?.') || /^(isset|empty|unset|defined\?)$/.test(parent?.name ?? parent?.op ?? ''))
    return true;
  const attempt = enclosing(node, 'try');
  const catches = attempt?.children.filter(({ kind }) => kind === 'catch') ?? [];
  if (catches.some((each) => /(Attribute|Name|Import|ModuleNotFound|NoMethod)Error/.test(codeOf(each)))) return true;
  const word = wordPattern(name.replace(/^\$/, ''));
  const object = wordPattern(rootOf(node).name?.replace(/^\$/, '') ?? name);
  const testsType = (code: string): boolean => TYPE_TEST.test(code) && (object.test(code) || /\bself\b/.test(code));
  return conditionsAt(node).some(({ test }) =>
    isMember
      ? word.test(codeOf(test)) || testsType(codeOf(test))
      : word.test(codeOf(test)) && NAME_TEST.test(codeOf(test)),
  );
}

function describeHolder({ module, node }: Site): string {
  if (node.kind === 'file') return module.path;
  return `\`${nameOfHolder(node) ?? 'the object'}\` in ${module.path}`;
}

export function namesIn(holder: Site): string[] {
  if (holder.node.kind === 'map') return holder.node.children.map(({ name = '' }) => name);
  return holder.node.kind === 'file' ? exportsOf(holder.module).items : membersOf(holder).items.map(({ name }) => name);
}

/** Every Ruby object has hundreds of methods from its libraries, so there only a misspelling or a constant's name is reported. */
function isReported(node: Node, { holder }: Absence, meant: string | undefined): boolean {
  if (traitsOf(node).family === 'ruby')
    return (meant !== undefined || /^[A-Z]/.test(node.name ?? '')) && node.role === 'callee' && node.op !== '::';
  // PHP ignores the case of a method's name.
  const isRecased = (other = ''): boolean => other !== node.name && other.toLowerCase() === node.name?.toLowerCase();
  if (
    traitsOf(node).family === 'php' &&
    node.role === 'callee' &&
    [meant, ...callsByName(node.program).keys()].some(isRecased)
  )
    return false;
  // An object that implements an interface has more than the interface shows.
  if (holder.node.op === 'interface' && node.op !== '::') return meant !== undefined;
  // An object's function may be bound to another object.
  if (holder.node.kind === 'map' && isThis(child(node, 'object'))) return meant !== undefined;
  // An object that is data may be a default for others that have more.
  const isConstant =
    /^[A-Z]|onstants$/.test(nameOfHolder(holder.node) ?? '') ||
    holder.node.parent?.name === 'freeze' ||
    (holder.node.children.length > 1 && holder.node.children.every(({ name = '' }) => /^[A-Z][A-Z\d_]+$/.test(name)));
  return holder.node.kind !== 'map' || isConstant || node.role === 'callee' || meant !== undefined;
}

/** A trait or a mixin uses the members of the classes that take it in. */
function isMixin(holder: Site, use: Node): boolean {
  const { kind, op, name = '' } = holder.node;
  if (kind !== 'class' || !contains(holder.node, use) || use.program !== holder.node.program) return false;
  if (op === 'trait' || name.endsWith('Mixin') || rootOf(use).name === 'super') return true;
  return (
    use.program.language === 'python' &&
    implementationsOf(holder).items.some(({ node }) => children(node, 'base').length > 1)
  );
}

function absentMember(site: Site): Record<string, string> | undefined {
  const absence = absenceAt(site);
  if (!absence || isProbed(site) || mayBeGiven(absence, site.node, site.module) || isMixin(absence.holder, site.node))
    return undefined;
  const meant = meantBy(absence.name, namesIn(absence.holder));
  const fault = `which ${describeHolder(absence.holder)} does not have`;
  return isReported(site.node, absence, meant) ? { fault, advice: hintFor(meant) } : undefined;
}

function misspeltMember(site: Site): Record<string, string> | undefined {
  const meant = memberMeant(site);
  return meant ? { fault: 'which no other code of the repository has', advice: hintFor(meant) } : undefined;
}

/** TypeScript's types can add to nearly anything, so only its enums and plain constant objects are looked into. */
function absentConstant(site: Site): Record<string, string> | undefined {
  const object = child(site.node, 'object');
  const isConstant = object?.kind === 'name' && [object, site.node].every(({ name = '' }) => /^[A-Z]/.test(name));
  const holder = isConstant ? absenceAt(site)?.holder.node : undefined;
  const declaration = holder?.kind === 'map' ? enclosing(holder, 'assign') : undefined;
  const isUntyped = !!declaration && !child(declaration, 'type') && !/\bas (?!const)/.test(codeOf(declaration));
  return holder?.op === 'enum' || isUntyped ? absentMember(site) : undefined;
}

/** Mix-ups of Python's modules with the classes and modules inside them, each with what is meant. */
const MISPLACED: [RegExp, string][] = [
  [
    /^datetime\.datetime\.(datetime|timedelta|timezone|UTC)$/,
    'Import it from `datetime`: here `datetime` is the class.',
  ],
  [
    /^datetime\.(now|utcnow|today|strptime|from(timestamp|isoformat))$/,
    'Call it on `datetime.datetime`: here `datetime` is the module.',
  ],
  [/^time\.time\.\w+$/, 'Import the module: here `time` is its function.'],
  [/^os\.(join|exists|expanduser|is(file|dir)|(abs|real)path|(dir|base)name|splitext)$/, 'It is in `os.path`.'],
];

function misplacedMember(node: Node): Record<string, string> | undefined {
  const object = node.program.language === 'python' ? child(node, 'object') : undefined;
  const definitions = bindingOf(object)?.definitions ?? [];
  if (!object || definitions.length !== 1 || definitions[0]?.kind !== 'import') return undefined;
  const [, advice] = MISPLACED.find(([name]) => name.test(qualifiedName(node) ?? '')) ?? [];
  return advice ? { fault: `which \`${qualifiedName(object)}\` does not have`, advice } : undefined;
}

function search(module: Module): Match[] {
  const isNew = (node: Node): boolean => hasWrittenLine(module, node.endLine);
  const members = module.program.all('member').filter(({ role }) => role !== 'target');
  const known = new Set(members.filter((node) => !isNew(node)).map(dottedName));
  return members.flatMap((node) => {
    if (!isNew(node) || (dottedName(node) && known.has(dottedName(node)))) return [];
    const site = { module, node };
    const found =
      node.program.language === 'typescript'
        ? absentConstant(site)
        : (misplacedMember(node) ?? absentMember(site) ?? misspeltMember(site));
    return found ? matchAt(node, { use: node, name: node.name ?? '', ...found }, { line: node.endLine }) : [];
  });
}

export const undefinedMember = moduleTool(
  'undefined-member',
  'A module, a class or a constant object is asked for a name that it does not have.',
  search,
);
