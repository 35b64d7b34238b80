import type { Change, ChangedFile, Hunk } from '../change/types.ts';
import { inScope } from '../policy/scope.ts';
import type { Policy } from '../policy/types.ts';
import { roleOf } from '../change/role.ts';
import { hasProgramModel, isOtherProgram, languageOf } from '../languages/names.ts';
import { type Slice, Slicer, textsOf } from './slices.ts';
import { type Topic, topicsOf } from './topics.ts';

export type ChangeKind = 'feature' | 'fix' | 'refactor' | 'test' | 'docs';

/** A slice, and the questions made for it. */
export interface Reading {
  slice: Slice;
  topics: Topic[];
  risk: number;
}

export interface Plan {
  kind: ChangeKind;
  /** Riskiest first. */
  readings: Reading[];
  passedOver: { file: string; line?: number; reason: string }[];
}

const TOPICS_A_SLICE = 2;
/** A change that adds no more lines than this, beyond those it removes, mends rather than builds. */
const FIX_LINES = 20;

const SENSITIVE = /auth|login|passw|token|secur|crypt|permission|session|payment|billing|upload|admin/i;
/** A call, an operator or a keyword. Without one, lines only declare things. */
const LOGIC =
  /[\w)\]>]\(|[!=]=|[-+*/]=|&&|\|\|| [-+*/%<>] |\b(if|unless|for|while|return|do|raise|throw|break|continue)\b|\$/;

/** Decides what is worth the model's seconds. It parses nothing, so it is quick on any change. */
export function planChange(change: Change, policy: Policy, share = change.files): Plan {
  const passedOver: Plan['passedOver'] = [];
  const slices: Slice[] = [];
  const slicer = new Slicer(change.files, policy.contextLines);
  for (const file of share.filter(({ path, hunks }) => hunks.length > 0 && inScope(policy, path))) {
    const reason = whyNot(file);
    if (reason) passedOver.push({ file: file.path, reason });
    for (const hunk of reason ? [] : file.hunks) {
      const cut = slicer.cut(file, hunk);
      const kept = typeof cut === 'string' ? [] : cut.filter(hasLogic);
      if (kept.length > 0) slices.push(...kept);
      else
        passedOver.push({
          file: file.path,
          line: firstChange(hunk),
          reason: typeof cut === 'string' ? cut : 'no logic',
        });
    }
  }

  const kind = kindOf(slices, share);
  const readings = slices.map((slice) => readingOf(slice, kind));
  // Among equals the shorter goes first, so that a budget covers more of them.
  readings.sort((a, b) => b.risk - a.risk || a.slice.lines.length - b.slice.lines.length);
  return { kind, readings, passedOver };
}

export function firstChange({ lines }: Pick<Hunk, 'lines'>): number {
  return Math.max(1, lines.find(({ kind }) => kind !== 'context')?.newLine ?? 1);
}

function whyNot({ path, after }: ChangedFile): string | undefined {
  if (after === null) return 'deleted';
  const role = roleOf(path, after);
  if (role !== 'source') return role;
  const language = languageOf(path, after);
  return hasProgramModel(language) || language === 'shell' || isOtherProgram(path) ? undefined : 'not a program';
}

function hasLogic({ file, lines }: Slice): boolean {
  const changed = lines.filter(({ kind }) => kind !== 'context');
  // A one-word edit of a line that does something is what a wrong variable or constant looks like.
  const edited = changed.length <= 4 && new Set(changed.map(({ kind }) => kind)).size === 2;
  return file.path.endsWith('.sh') || (edited ? lines : changed).some(({ text }) => LOGIC.test(text));
}

/** By the shape of the change, since its messages are the author's to choose. */
function kindOf(slices: Slice[], files: ChangedFile[]): ChangeKind {
  if (slices.length === 0) {
    const roles = new Set(files.map(({ path }) => roleOf(path)));
    return roles.has('source') ? 'refactor' : roles.has('test') ? 'test' : 'docs';
  }
  const count = (kind: 'added' | 'removed'): number =>
    slices.reduce((sum, { lines }) => sum + textsOf(lines, kind).length, 0);
  const [added, removed] = [count('added'), count('removed')];
  if (added - removed > FIX_LINES || slices.some(({ file }) => file.status === 'added' && removed === 0))
    return 'feature';
  return removed > FIX_LINES ? 'refactor' : 'fix';
}

function readingOf(slice: Slice, kind: ChangeKind): Reading {
  const topics = topicsOf(slice).slice(0, TOPICS_A_SLICE) as [Topic, ...Topic[]];
  // A feature's faults are in what it adds, and any other change's in what it alters.
  const typical = (topics[0].name === 'new-logic') === (kind === 'feature');
  return { slice, topics, risk: topics[0].risk + (typical ? 2 : 0) + (SENSITIVE.test(slice.file.path) ? 2 : 0) };
}
