import { runsOf } from '../change/lines.ts';
import { isMigration } from '../artifacts/migrations/index.ts';
import { kindOf } from '../change/role.ts';
import { baseNameOf } from '../change/tree.ts';
import { memo } from '../core/memo.ts';
import type { WalkthroughItem } from '../core/report.ts';
import { wordPattern } from '../project/search.ts';
import { type Declaration, declarationChanges } from './declarations.ts';
import { type OpenFile, firstChange, groupsOf, headPlace } from './file.ts';
import { isSameCode } from './same-code.ts';
import { functionNames, quoted } from './wording.ts';

const LEAST_ALIKE = 3;
const TRANSLATIONS =
  /\.(po|xlf|xliff)$|(^|\/)(locales?|locali[sz]ation|lang|i18n|translations)\/(.*\/)?[a-z]{2,3}([-_]\w+)?(\/[^/]+)?\.(json|ya?ml)$/i;

/** A marker that the change itself adds must not turn a reader away from the file. */
function isGeneratedOrVendored({ file, role, before }: OpenFile): boolean {
  if (role !== 'generated' && role !== 'vendored') return false;
  const earlier = kindOf(file.oldPath ?? file.path, before.text, file.declaredRole);
  return (
    earlier.role === role &&
    (file.before !== null || !earlier.amongSource || file.declaredRole !== undefined) &&
    !isMigration(file.path)
  );
}

function withoutSpaces(json: string): string {
  return json.replace(/("(?:[^"\\\n]|\\.)*"?)|\s+/g, '$1');
}

function isReformatted({ file, before, after, parsed }: OpenFile): boolean {
  if (file.partial || !file.before || !file.after) return false;
  if (after.language === 'json') return withoutSpaces(before.text) === withoutSpaces(after.text);
  if (!parsed) return false;
  const [old, now] = [before.program, after.program];
  // A component's markup is no part of its program.
  return Boolean(
    old && now && !now.embedded && old.errors.length + now.errors.length === 0 && isSameCode(old.root, now.root),
  );
}

/** The one word that the change replaces throughout a file, where it does nothing else there. */
function replacementIn({ file, before, after }: OpenFile): [from: string, to: string] | undefined {
  if (!file.before || !file.after) return undefined;
  let pair: [string, string] | undefined;
  for (const { oldStart, oldEnd, newStart, newEnd } of runsOf(file)) {
    const olds = before.lines
      .slice(oldStart - 1, oldEnd - 1)
      .join('\n')
      .split(/(\w+)/);
    const news = after.lines
      .slice(newStart - 1, newEnd - 1)
      .join('\n')
      .split(/(\w+)/);
    if (olds.length !== news.length) return undefined;
    for (const [at, old] of olds.entries()) {
      const now = news[at] ?? '';
      if (old === now) continue;
      pair ??= [old, now];
      if (at % 2 === 0 || pair[0] !== old || pair[1] !== now) return undefined;
    }
  }
  return pair;
}

const replacements = memo((files: OpenFile[]) => new Map(files.map((open) => [open, replacementIn(open)])));

/** Whether the change gives a function or a type this other name. */
function isRename([from, to]: [string, string], files: OpenFile[]): boolean {
  const { changed } = declarationChanges(files);
  const homes = changed.flatMap(({ before, after }) =>
    before?.ownName === from && after?.ownName !== from ? before.home : [],
  );
  const isNew = ({ home }: Declaration): boolean => homes.includes(home) && !wordPattern(to).test(home.before.text);
  return changed.some(({ after }) => after?.ownName === to && isNew(after));
}

/** A rename can be skimmed. So can another replaced identifier, if several files make the same replacement. */
function replacementReason(open: OpenFile, files: OpenFile[]): string | undefined {
  const pair = replacements(files).get(open);
  if (!pair) return undefined;
  const [from, to] = pair.map(quoted);
  if (isRename(pair, files)) return `Only renames ${from} to ${to}`;
  const alike = [...replacements(files).values()].filter((other) => other?.[0] === pair[0] && other[1] === pair[1]);
  return alike.length >= LEAST_ALIKE && /[a-z][A-Z]|\w_\w/.test(pair[0])
    ? `Only replaces ${from} with ${to}`
    : undefined;
}

function reasonOf(open: OpenFile, files: OpenFile[]): string | undefined {
  const { file, role } = open;
  if (isGeneratedOrVendored(open)) return role === 'vendored' ? 'Vendored' : 'Generated';
  if (file.unread) return undefined;
  if (file.hunks.length === 0) return file.status === 'renamed' ? 'Moved or renamed, with no edits' : undefined;
  if (TRANSLATIONS.test(file.path)) return 'Translations';
  if (isReformatted(open)) return 'Only layout or comments';
  return replacementReason(open, files);
}

/** Why each file needs no close reading. */
export const skimReasons = memo(
  (files: OpenFile[]): Map<OpenFile, string> =>
    new Map(files.map((open) => [open, reasonOf(open, files) ?? ''] as const).filter(([, reason]) => reason)),
);

export function skimItems(files: OpenFile[]): WalkthroughItem[] {
  const wholeFiles = groupsOf(skimReasons(files), ([, reason]) => reason).flat();
  const moves = groupsOf(
    declarationChanges(files).moved,
    ({ before, after }) => `${before.home.file.path}\n${after.home.file.path}`,
  );
  return [
    ...wholeFiles.map(([open, text]): WalkthroughItem => ({ kind: 'skim', ...firstChange(open), text })),
    ...moves.map((group): WalkthroughItem => {
      const [{ before, after }] = group;
      const moved = group.map((move) => move.after);
      const text = `Moved unchanged from ${quoted(baseNameOf(before.home.before.path))}: ${functionNames(moved)}`;
      return { kind: 'skim', ...headPlace(after.home, after.node.line), text };
    }),
  ];
}
