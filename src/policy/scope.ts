import ignore, { type Ignore } from 'ignore';
import { type Language, covers } from '../languages/names.ts';
import type { FileRole } from '../change/role.ts';
import type { Policy, Rule } from './types.ts';

export function inScope({ scope }: Policy, path: string): boolean {
  return (!scope.include || matchesGlobs(scope.include, path)) && !(scope.exclude && matchesGlobs(scope.exclude, path));
}

export function readsRole(rule: Rule, role: FileRole): boolean {
  if (rule.roles) return rule.roles.includes(role);
  if (rule.origin !== 'policy') return role === 'source';
  // A rule with `paths` reads every kind of file there.
  return rule.paths !== undefined || (role !== 'vendored' && role !== 'generated');
}

export function readsFile(rule: Rule, path: string, languages: Language[]): boolean {
  return (
    (!rule.languages || languages.some((language) => readsLanguage(rule, language))) &&
    (!rule.paths || matchesGlobs(rule.paths, path))
  );
}

export function readsLanguage({ languages }: { languages?: Language[] }, language: Language | undefined): boolean {
  return !languages || languages.some((named) => covers(named, language));
}

/** A list remembers every path that it has seen, so in a server it would grow without end. */
const USES_OF_A_MATCHER = 500;

const matchers = new WeakMap<string[], (path: string) => boolean>();

/** Each glob has a list of its own. One list would follow git, where nothing in a matched folder can be taken out again. */
function matcherOf(glob: string): (path: string) => boolean {
  const forms = expandBraces(glob.replace(/^\.\//, '/'));
  // A list is slow to compile, and most paths lack a glob's first word.
  const words = forms.map((form) => /^[*/.]*(\w*)/.exec(form)?.[1]?.toLowerCase() ?? '');
  let list: Ignore | undefined;
  return (path) =>
    words.some((word) => path.toLowerCase().includes(word)) &&
    (list ??= ignore({ allowRelativePaths: true }).add(forms)).ignores(path);
}

/** Globs are read as in .gitignore, and the last one that matches decides. */
export function matchesGlobs(globs: string[], path: string): boolean {
  let matcher = matchers.get(globs);
  if (!matcher) {
    const steps = globs.map((glob) => ({ wanted: !glob.startsWith('!'), fits: matcherOf(glob.replace(/^!/, '')) }));
    const otherwise = steps.length > 0 && steps.every((step) => !step.wanted);
    let uses = 0;
    matcher = (each) => {
      if (++uses === USES_OF_A_MATCHER) matchers.delete(globs);
      return steps.findLast((step) => step.fits(each))?.wanted ?? otherwise;
    };
    matchers.set(globs, matcher);
  }
  return matcher(path);
}

export const MAX_BRACE_FORMS = 100;

/** `*.{js,ts}` gives `*.js` and `*.ts`. Stops once there are more forms than the limit. */
export function expandBraces(glob: string): string[] {
  const forms = [glob];
  for (let index = 0; index < forms.length && forms.length <= MAX_BRACE_FORMS;) {
    const form = forms[index] as string;
    const group = /\{([^{},]*,[^{}]*)\}/.exec(form);
    if (group?.[1]) forms.splice(index, 1, ...group[1].split(',').map((part) => form.replace(group[0], () => part)));
    else index++;
  }
  return forms;
}
