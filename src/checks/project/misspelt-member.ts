import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { ancestry } from '../../project/hierarchy.ts';
import type { Module, Project, Site } from '../../project/index.ts';
import { meaningOf } from '../../project/meanings.ts';
import { pathsWith, wordPattern } from '../../project/search.ts';
import { bindingOf } from '../../semantic/bindings.ts';
import { rootOf } from '../../semantic/expressions.ts';
import { same } from '../../semantic/keys.ts';
import { child } from '../../syntax/nodes.ts';
import { wordListOf } from '../shared/words.ts';
import { STANDARD_MEMBERS } from './globals.ts';
import { isSlipFor } from './spelling.ts';

/** A larger change is no longer about one thing, and its words are not gathered. */
const MOST_CHANGED_FILES = 30;
/** Names of several words. Among single words, many that are a letter apart are both right. */
const COMPOUND = /\b(?=\w{8,60}\b)[A-Za-z\d]*(?:[a-z][A-Z]|[A-Za-z]_[A-Za-z])\w*/g;

const membersByName = memo((program: Program) => groupBy(program.all('member'), ({ name = '' }) => name));

const memberNamesIn = memo((program: Program) => [...membersByName(program).keys()]);

const compoundsIn = memo((program: Program) => [...new Set(program.text.match(COMPOUND))]);

/** A name is often written on both sides of an interface in one change. */
const compoundsInChange = memo(({ change }: Project): string[] => {
  const files = change && !change.isSettled && change.files.length <= MOST_CHANGED_FILES ? change.files : [];
  const lines = files.flatMap(({ hunks }) =>
    hunks.flatMap((hunk) => hunk.lines.filter(({ kind }) => kind === 'added')),
  );
  return [...new Set(lines.flatMap(({ text }) => text.match(COMPOUND) ?? []))];
});

const byInitialAndLength = memo((names: Iterable<string>) => groupBy(names, (name) => `${name[0]}${name.length}`));

/** A slip keeps the first letter and changes the length by one at most, so no other name needs to be compared. */
function candidates(name: string, names: Iterable<string>): string[] {
  return [0, 1, -1].flatMap((more) => byInitialAndLength(names).get(`${name[0]}${name.length + more}`) ?? []);
}

/** The candidates in the text of the object's own class, of its bases, or of its literal. */
function candidatesOfHolder(name: string, module: Module, object: Node): string[] {
  const meaning = meaningOf({ module, node: object });
  if (meaning.kind !== 'class' && meaning.kind !== 'instance' && meaning.kind !== 'object') return [];
  const holders = meaning.site.node.kind === 'class' ? ancestry(meaning.site) : [meaning.site];
  return holders.flatMap(({ node }) => candidates(name, compoundsIn(node.program)));
}

/** A capital first letter makes a class of a function, and PHP ignores the case of a method's name. */
function isRecased(node: Node, other: string): boolean {
  const { name = '' } = node;
  if (other === name || other.length !== name.length || other.toLowerCase() !== name.toLowerCase()) return false;
  return other[0] === name[0] && !(traitsOf(node).family === 'php' && node.role === 'callee');
}

/** The name that a member's is a slip for, and whether the language itself has it. */
function slipOf({ module, node }: Site, object: Node): [meant: string, isStandard: boolean] | undefined {
  const { name = '', program } = node;
  const isSlip = (other: string): boolean => isSlipFor(name, other);
  const standard = STANDARD_MEMBERS[traitsOf(node).family];
  if (standard?.has(name)) return undefined;
  const known =
    standard &&
    candidates(name, standard).find((other) => isSlip(other) || (other.length > 7 && isRecased(node, other)));
  if (known) return [known, true];

  const members = candidates(name, memberNamesIn(program));
  const isOnSameObject = (other: string): boolean =>
    !!membersByName(program)
      .get(other)
      ?.some((use) => same(child(use, 'object'), object));
  // Libraries differ in how they spell `fileName` or `baseUrl`, but seldom in a longer name.
  const isLong = (other: string): boolean => wordListOf(other).length > 2;
  const isNear = (other: string): boolean => isSlip(other) || (isRecased(node, other) && isLong(other));
  const root = rootOf(node);
  // A library has names that the repository has not needed yet.
  const mayBeLibrary = bindingOf(root)?.kind === 'import' || /^[A-Z]/.test(root.name ?? '');
  const meant =
    members.find((other) => (isSlip(other) || isRecased(node, other)) && isOnSameObject(other)) ??
    candidatesOfHolder(name, module, object).find(isNear) ??
    (mayBeLibrary
      ? undefined
      : (members.find(isSlip) ??
        [compoundsIn(program), compoundsInChange(module.project)]
          .flatMap((names) => candidates(name, names))
          .find(isNear)));
  return meant ? [meant, false] : undefined;
}

/** Whatever its object is, a name that the repository has nowhere else, one slip away from a name near it, is wrong. */
export function memberMeant(site: Site): string | undefined {
  const { module, node } = site;
  const { name = '', program } = node;
  const object = child(node, 'object');
  // Markup spells these with hyphens.
  if (object?.name === 'dataset') return undefined;
  const [meant, isStandard] = (object && slipOf(site, object)) ?? [];
  if (!meant) return undefined;
  const reads = membersByName(program)
    .get(name)
    ?.filter(({ role }) => role !== 'target').length;
  const count = (word: string): number => program.text.match(wordPattern(word, 'g'))?.length ?? 0;
  if (count(name) !== reads) return undefined;
  const { items, complete } = pathsWith(name, module);
  if (!complete || items.some((path) => path !== module.path)) return undefined;
  const isEstablished = count(meant) > reads || pathsWith(meant, module).items.some((path) => path !== module.path);
  return isStandard || isEstablished ? meant : undefined;
}
