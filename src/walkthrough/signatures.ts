import { folderOf } from '../change/tree.ts';
import { plural } from '../core/phrases.ts';
import type { WalkthroughItem } from '../core/report.ts';
import { type Found, type Module, type Site, callersOf, moduleOf } from '../project/index.ts';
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

/** The other files that have its name in a form that could mean it. */
function filesNaming(declaration: Declaration, word: string, module: Module): Found<string> {
  const { items, complete } = pathsWith(word, module);
  const has = (path: string, text: string): boolean => module.project.tree.read(path)?.includes(text) ?? false;
  const goPackage = module.program.language === 'go' && !declaration.owner && module.program.all('namespace')[0]?.name;
  const couldMean = (path: string): boolean => {
    if (goPackage) return folderOf(path) === folderOf(module.path) || has(path, `${goPackage}.${word}`);
    return !isConstructor(declaration) || has(path, `${word}(`) || has(path, `${word}.new`);
  };
  return { items: items.filter((path) => path !== module.path && couldMean(path)), complete };
}

/** Who else uses a declaration. Callers are resolved where few files have its name; otherwise the files are counted. */
function usesOf(declaration: Declaration, budget: { files: number }): Uses {
  const { node, ownName, owner, home } = declaration;
  const module = moduleOf(home.after);
  if (!module) return UNKNOWN_USES;
  const word = (isConstructor(declaration) && owner) || ownName;
  const unparsed = pathsWith(word, module).items.filter((path) => !module.project.change?.file(path)).length;
  if (node.kind === 'function' && unparsed <= budget.files) {
    budget.files -= unparsed;
    const callers = callersOf({ module, node });
    const isElsewhere = (call: Site): boolean => call.module.path !== module.path;
    const count = callers.items.filter(isElsewhere).length;
    const isAll = !callers.cutShort && !callers.unresolved.some(isElsewhere);
    // A component is used as a tag, and not called.
    if (count === 0 && isAll && !/^[A-Z]/.test(word)) return UNKNOWN_USES;
    if (count > 0) return { count, text: `${isAll ? '' : 'at least '}${plural(count, 'caller')} elsewhere` };
  }
  const { items, complete } = filesNaming(declaration, word, module);
  // A function named with one plain word, such as `get`, shares its name with too many others.
  if (items.length === 0 || (node.kind === 'function' && !isConstructor(declaration) && /^\w[a-z]*$/.test(word)))
    return UNKNOWN_USES;
  const verb = isConstructor(declaration) ? 'called' : 'named';
  return {
    count: items.length,
    text: `${verb} in ${complete ? '' : 'at least '}${plural(items.length, 'other file')}`,
  };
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
