import { roleOfFile } from '../change/role.ts';
import type { ChangedFile, DiffLine } from '../change/types.ts';
import { groupBy } from '../core/groups.ts';
import { fill } from '../llm/prompts.ts';
import { inScope } from '../policy/scope.ts';
import { placeOf } from '../syntax/place.ts';
import { MARKS } from './code.ts';
import { type Edit, editsOf, movedLineTest } from './edits.ts';
import { type ReviewContext, instructionsFor } from './job.ts';
import { altersCode, isChanged, isImport, isProgram } from './select.ts';
import { addressesModel } from './prompt-injection.ts';

/** On a CPU the prompt is about 400 tokens, which two cores read in 15 s. */
const ROOM = {
  slow: { characters: 1150, line: 120, files: 4, hunks: 6, names: 150 },
  fast: { characters: 5000, line: 160, files: 12, hunks: 12, names: 600 },
};
type Room = (typeof ROOM)['slow'];

const MOST_HUNKS = 100;
const LARGE_MAJORITY = 0.85;
const REPEAT_GAIN = 2;
const LABELS = { ...MARKS, replaced: MARKS.added, moved: 'moved here:' };
const CHANGELOG = /(^|\/)(change(log|s)|history|news)(\.\w+)?$/i;

/** A line that could be shown, under its headings. The lowest cost is chosen first. */
interface Candidate {
  headings: string[];
  text: string;
  /** Equal for the same edit in several places, which is shown once. */
  key: string;
  kind: Edit['kind'];
  cost: number;
}

/** Programs say most about a change, and then its other source and its tests. Undefined for the rest. */
function tierOf(file: ChangedFile): number | undefined {
  const role = roleOfFile(file);
  return role === 'source' ? (isProgram(file) ? 0 : 1) : role === 'test' ? 2 : undefined;
}

function changedLines({ hunks }: ChangedFile): number {
  return hunks.reduce((sum, { lines }) => sum + lines.filter(isChanged).length, 0);
}

/** The files that a summary draws on, the most informative first. */
export function filesToSummarise({ change, policy }: ReviewContext): ChangedFile[] {
  return change.files
    .flatMap((file) => {
      const tier = inScope(policy, file.path) && file.hunks.length > 0 ? tierOf(file) : undefined;
      return tier === undefined ? [] : [{ file, tier, size: changedLines(file) }];
    })
    .sort((a, b) => a.tier - b.tier || b.size - a.size)
    .map(({ file }) => file);
}

export interface Excerpts {
  material: string;
  /** What most of the edited lines are. */
  kind: 'added' | 'removed' | 'mixed';
}

/** The lines that say most about a change. Undefined when it alters no code. */
export async function excerptsOf(context: ReviewContext, slow: boolean): Promise<Excerpts | undefined> {
  const room = slow ? ROOM.slow : ROOM.fast;
  const { change, policy, files } = context;
  const ranked = filesToSummarise(context);
  const isMoved = movedLineTest(ranked.slice(0, 3 * room.files));
  const byFile = new Map<ChangedFile, Candidate[]>();
  for (const file of ranked.slice(0, 3 * room.files)) {
    const found = byFile.size < room.files ? await candidatesOf(context, file, room, isMoved) : [];
    const cost = byFile.size + 6 * (tierOf(file) ?? 0);
    if (found.length > 0)
      byFile.set(
        file,
        found.map((each) => ({ ...each, cost: each.cost + cost })),
      );
  }
  if (byFile.size === 0) return undefined;
  const kind = kindOf(byFile);
  const changelog = change.files.find(({ path }) => CHANGELOG.test(path) && inScope(policy, path));
  if (changelog) byFile.set(changelog, await candidatesOf(context, changelog, { ...room, hunks: 1 }, isMoved));

  const lines = choose([...byFile.values()].flat(), room.characters);
  const others = ranked
    .filter((file) => !lines.includes(headingOf(context, file)))
    .map(({ path }) => files.path(path.replace(/.*\//, '')));
  const names = [...new Set(others)]
    .join(', ')
    .replace(new RegExp(`^(.{0,${room.names}}), .*`), (all, start) =>
      all.length > room.names ? `${start} and more` : all,
    );
  const paths = ranked.map(({ path }) => path);
  const material =
    fill('summary', 'material', { diff: lines.join('\n') }) +
    (names ? fill('summary', 'others', { files: names }) : '') +
    instructionsFor(context, paths);
  return { material, kind };
}

/** New tests come with any change, so only the first tier of files counts. */
function kindOf(byFile: Map<ChangedFile, Candidate[]>): Excerpts['kind'] {
  const [first] = [...byFile.keys()].map(tierOf);
  const edits = [...byFile]
    .flatMap(([file, all]) => (tierOf(file) === first ? all : []))
    .filter(({ kind }) => kind !== 'context');
  const isMost = (wanted: Edit['kind']): boolean =>
    edits.filter(({ kind }) => kind === wanted).length >= LARGE_MAJORITY * edits.length;
  return isMost('added') ? 'added' : isMost('removed') ? 'removed' : 'mixed';
}

function headingOf({ files }: ReviewContext, { path, status }: ChangedFile): string {
  const name = files.path(path.split('/').slice(-3).join('/'));
  return `${status === 'added' ? 'New file' : status === 'deleted' ? 'Deleted file' : 'File'} ${name}`;
}

/** The start of each kind of edit in the largest hunks, and the first lines of functions. No comments. */
async function candidatesOf(
  context: ReviewContext,
  file: ChangedFile,
  room: Room,
  isMoved: (line: DiffLine) => boolean,
): Promise<Candidate[]> {
  const { files } = context;
  const view = CHANGELOG.test(file.path) ? 'lines' : 'uncommented';
  const hunks: Edit[][] = [];
  for (const hunk of file.hunks.slice(0, MOST_HUNKS)) {
    const all = await files.diffLines(file, hunk.lines, view);
    const lines = all.filter((line) => /[\p{L}\d]/u.test(line.text) && !addressesModel(line.text) && !isImport(line));
    const edits = altersCode(file, lines) ? editsOf(lines, isMoved) : [];
    if (edits.some(({ kind }) => kind !== 'context')) hunks.push(edits);
  }
  const size = (edits: Edit[]): number => edits.filter(({ kind }) => kind !== 'context' && kind !== 'moved').length;
  const largest = hunks.toSorted((a, b) => size(b) - size(a)).slice(0, room.hunks);
  const { program } = await files.open(file.path, file.after);
  const named = [...(program?.all('function') ?? []), ...(program?.all('class') ?? [])].filter(({ name }) => name);
  const declarations = new Set(named.map(({ line }) => line));

  return hunks.flatMap((edits, number) => {
    if (!largest.includes(edits)) return [];
    const start = Math.max(1, edits.find(({ kind }) => kind !== 'context')?.line.newLine ?? 1);
    const name = program && !declarations.has(start) ? placeOf(program, start).functionName : undefined;
    // The tab keeps two hunks of one function apart, and is not shown.
    const headings = [headingOf(context, file), ...(name || number > 0 ? [`@@ ${name ?? ''}\t${number}`] : [])];
    const seen = { added: 0, removed: 0, replaced: 0, moved: 0, context: 0 };
    return edits.flatMap(({ kind, line, was, difference }, at): Candidate[] => {
      const beside = [edits[at - 1], edits[at + 1]].some((other) => other && other.kind !== 'context');
      if ((kind === 'context' && !beside) || (kind === 'moved' && seen.moved > 0)) return [];
      const depth = kind === 'context' ? 10 : kind === 'added' && declarations.has(line.newLine) ? 0 : seen[kind]++;
      const shown = ({ text }: DiffLine): string => text.trim().slice(0, room.line);
      const text = was ? `- ${shown(was)}\n+ ${shown(line)}` : `${LABELS[kind]} ${shown(line)}`;
      const cost =
        2 * largest.indexOf(edits) + depth * (kind === 'removed' || was ? 2 : 1) + (kind === 'moved' ? 4 : 0);
      return [{ headings, text, kind, key: difference?.trim() ? difference : file.path + text, cost }];
    });
  });
}

/** The cheapest lines that fit, in their own order and under their headings. */
function choose(candidates: Candidate[], room: number): string[] {
  const chosen = new Set<Candidate>();
  const headed = new Set<string>();
  const shownKeys = new Set<string>();
  // An edit that is made in many places is what the change is about.
  const repeats = groupBy(candidates, ({ key }) => key);
  const costOf = ({ key, cost, text }: Candidate): number =>
    key.endsWith(text) ? cost : cost - REPEAT_GAIN * ((repeats.get(key)?.length ?? 1) - 1);
  for (const candidate of candidates.toSorted((a, b) => costOf(a) - costOf(b))) {
    const { headings, text, key } = candidate;
    const isContext = candidate.kind === 'context';
    if (shownKeys.has(key) || (isContext && !headed.has(headings.join()))) continue;
    shownKeys.add(key);
    const size = text.length + (headed.has(headings.join()) ? 0 : headings.join().length);
    if ((room -= size + 1) < 0) break;
    chosen.add(candidate);
    headed.add(headings.join());
  }
  let above: string[] = [];
  return candidates
    .filter((candidate) => chosen.has(candidate))
    .flatMap(({ headings, text }) => {
      const fresh = headings[0] === above[0] ? headings.filter((heading) => !above.includes(heading)) : headings;
      above = headings;
      return [...fresh.map((heading) => heading.replace(/ ?\t.*/, '')), text];
    });
}
