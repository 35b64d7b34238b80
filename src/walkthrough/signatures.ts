import { plural } from '../core/phrases.ts';
import type { WalkthroughItem } from '../core/report.ts';
import { type Site, callersOf, moduleOf } from '../project/index.ts';
import { pathsWith, wordPattern } from '../project/search.ts';
import { type Declaration, type DeclarationChange, declarationChanges, isPublic } from './declarations.ts';
import { differences } from './differences.ts';
import { type OpenFile, basePlace, groupsOf, headPlace } from './file.ts';
import { names, quoted } from './wording.ts';

/** How many signatures are searched for, and how many other files are parsed for their callers, in all. */
const MOST_SEARCHED = 12;
const MOST_PARSED = 12;

interface Uses {
  count: number;
  text: string;
}

const UNKNOWN_USES: Uses = { count: 0, text: '' };

function isConstructor({ node }: Declaration): boolean {
  return node.modifiers.includes('constructor');
}

/** Who else uses a declaration. Callers are resolved where few files have its name; otherwise the files are counted. */
function usesOf(declaration: Declaration, budget: { files: number }): Uses {
  const { node, ownName, owner, home } = declaration;
  const module = moduleOf(home.after);
  if (!module) return UNKNOWN_USES;
  const { tree, change } = module.project;
  const { items, complete } = pathsWith((isConstructor(declaration) && owner) || ownName, module);
  const others = items.filter((path) => path !== module.path);
  if (others.length === 0) return UNKNOWN_USES;
  const unparsed = others.filter((path) => !change?.file(path)).length;
  if (node.kind === 'function' && unparsed <= budget.files) {
    budget.files -= unparsed;
    const callers = callersOf({ module, node });
    const isElsewhere = (call: Site): boolean => call.module.path !== module.path;
    const count = callers.items.filter(isElsewhere).length;
    const isAll = complete && !callers.cutShort && !callers.unresolved.some(isElsewhere);
    if (count > 0) return { count, text: `${isAll ? '' : 'at least '}${plural(count, 'caller')} elsewhere` };
  }
  // A method's name alone says little, since other classes have it too.
  const isMethod = owner !== undefined && !isConstructor(declaration);
  const count = others.filter((path) => !isMethod || wordPattern(owner).test(tree.read(path) ?? '')).length;
  const where = `${complete ? '' : 'at least '}${plural(count, 'other file')}`;
  return count > 0 ? { count, text: `named ${isMethod ? 'with its class ' : ''}in ${where}` } : UNKNOWN_USES;
}

/** For each file that stays, the public names that its new version does not have at all. */
function removalItems(changed: DeclarationChange[]): WalkthroughItem[] {
  const arrived = new Set(changed.flatMap(({ before, after }) => (before?.name === after?.name ? [] : after?.ownName)));
  const gone = changed.flatMap(({ before, after }) => {
    if (!before || after || before.home.file.status === 'deleted') return [];
    const { node, ownName, home } = before;
    const isGone = !arrived.has(ownName) && !wordPattern(ownName).test(home.after.text);
    return isGone && isPublic(node, ownName, home.before) ? before : [];
  });
  const types = new Set<string | undefined>(gone.map(({ name }) => name));
  return groupsOf(
    gone.filter(({ owner }) => !types.has(owner)),
    ({ home }) => home,
  ).map((group) => {
    const [{ home, node }] = group;
    return { kind: 'signature', ...basePlace(home, node.line), text: `Removes ${names(group)}` };
  });
}

/** The public functions and types that a caller now sees differently. Those that can break the most come first. */
export function signatureItems(files: OpenFile[]): WalkthroughItem[] {
  const { changed } = declarationChanges(files);
  const edited = changed.flatMap(({ before, after }) => {
    if (!before || !after || !isPublic(before.node, before.ownName, before.home.before)) return [];
    const clauses = differences(before, after);
    const onlyGains = clauses.every((clause) => clause.startsWith('gains'));
    return clauses.length > 0 ? { after, clauses, rank: Number(onlyGains) } : [];
  });
  const budget = { files: MOST_PARSED };
  const items = edited
    .sort((a, b) => a.rank - b.rank)
    .map((each, at) => ({ ...each, uses: at < MOST_SEARCHED ? usesOf(each.after, budget) : UNKNOWN_USES }))
    // A framework calls such a constructor, with whatever it asks for.
    .filter(({ after, uses }) => uses.count > 0 || !isConstructor(after))
    .sort((a, b) => a.rank - b.rank || b.uses.count - a.uses.count)
    .map(({ after, clauses, uses }): WalkthroughItem => {
      const subject = isConstructor(after)
        ? `The constructor of ${quoted(after.owner ?? after.name)}`
        : quoted(after.name);
      const text = `${subject} ${clauses.join(', ')}${uses.text && ` (${uses.text})`}`;
      return { kind: 'signature', ...headPlace(after.home, after.node.line), text };
    });
  return [...items, ...removalItems(changed)];
}
