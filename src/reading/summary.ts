import { roleOfFile } from '../change/role.ts';
import type { ChangedFile, DiffLine } from '../change/types.ts';
import { fill, promptVersion } from '../llm/prompts.ts';
import { inScope } from '../policy/scope.ts';
import { placeOf } from '../syntax/place.ts';
import { MARKS } from './code.ts';
import { type Job, type ReviewContext, instructionsFor } from './job.ts';
import { altersCode, firstChange, isChanged, isImport, isProgram } from './select.ts';
import { sentences } from './shape.ts';
import { addressesModel } from './steering.ts';

/** On a CPU the prompt is about 400 tokens, which two cores read in 15 s. */
const ROOM = {
  slow: { characters: 1150, line: 120, files: 4, hunks: 6, names: 150, tokens: 60 },
  fast: { characters: 5000, line: 160, files: 12, hunks: 12, names: 600, tokens: 200 },
};
type Room = (typeof ROOM)['slow'];

export const SUMMARY_CHARACTERS = 600;
const CHANGELOG = /(^|\/)(change(log|s)|history|news)(\.\w+)?$/i;

/** A line that could be shown, under its headings. The lowest cost is chosen first. */
interface Candidate {
  headings: string[];
  text: string;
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

/** The files that a summary draws on, the most telling first. */
export function filesToSummarise({ change, policy }: ReviewContext): ChangedFile[] {
  return change.files
    .flatMap((file) => {
      const tier = inScope(policy, file.path) && file.hunks.length > 0 ? tierOf(file) : undefined;
      return tier === undefined ? [] : [{ file, tier, size: changedLines(file) }];
    })
    .sort((a, b) => a.tier - b.tier || b.size - a.size)
    .map(({ file }) => file);
}

/** Undefined for a change to nothing but docs, comments, layout or generated files. */
export async function summaryJob(context: ReviewContext, slow: boolean): Promise<Job | undefined> {
  const room = slow ? ROOM.slow : ROOM.fast;
  const { language } = context.policy.model;
  const material = await materialOf(context, room);
  if (!material) return undefined;
  const question =
    fill('summary', 'question', { length: fill('summary', slow ? 'short' : 'long') }) +
    (language ? fill('summary', 'language', { language }) : '');
  // Most other languages take more tokens than English.
  const write = { maxTokens: room.tokens * (language ? 2 : 1) };
  const asked = { material, question, gist: question.trim(), version: promptVersion('summary'), write };
  return {
    places: [],
    question: 'What does the change do?',
    async run(ask, result) {
      result.summary = await ask(asked, ({ answer: { text = '' }, cutOff }) => {
        const [paragraph = ''] = text.trim().split(/(?<!:)\n\s*\n/);
        if (paragraph === '') return undefined;
        return sentences(paragraph, SUMMARY_CHARACTERS, Boolean(cutOff) && paragraph === text.trim());
      });
    },
  };
}

async function materialOf(context: ReviewContext, room: Room): Promise<string | undefined> {
  const { change, policy, files } = context;
  const ranked = filesToSummarise(context);
  const byFile = new Map<ChangedFile, Candidate[]>();
  for (const file of ranked.slice(0, 3 * room.files)) {
    const found = byFile.size < room.files ? await candidatesOf(context, file, room) : [];
    const cost = byFile.size + 6 * (tierOf(file) ?? 0);
    if (found.length > 0)
      byFile.set(
        file,
        found.map((each) => ({ ...each, cost: each.cost + cost })),
      );
  }
  if (byFile.size === 0) return undefined;
  const changelog = change.files.find(({ path }) => CHANGELOG.test(path) && inScope(policy, path));
  if (changelog) byFile.set(changelog, await candidatesOf(context, changelog, { ...room, hunks: 1 }));

  const lines = choose([...byFile.values()].flat(), room.characters);
  const others = ranked
    .filter((file) => !lines.includes(headingOf(context, file)))
    .map(({ path }) => files.path(path.replace(/.*\//, '')));
  const names = others
    .join(', ')
    .replace(new RegExp(`^(.{0,${room.names}}), .*`), (all, start) =>
      all.length > room.names ? `${start} and more` : all,
    );
  const paths = ranked.map(({ path }) => path);
  return (
    fill('summary', 'material', { diff: lines.join('\n') }) +
    (names ? fill('summary', 'others', { files: names }) : '') +
    instructionsFor(context, paths)
  );
}

function headingOf({ files }: ReviewContext, { path, status }: ChangedFile): string {
  const name = files.path(path.split('/').slice(-3).join('/'));
  return `${status === 'added' ? 'New file' : status === 'deleted' ? 'Deleted file' : 'File'} ${name}`;
}

/** The start of each run of changed lines in the largest hunks, and the first lines of functions. No comments. */
async function candidatesOf(context: ReviewContext, file: ChangedFile, room: Room): Promise<Candidate[]> {
  const { files } = context;
  const view = CHANGELOG.test(file.path) ? 'lines' : 'uncommented';
  const hunks: DiffLine[][] = [];
  for (const hunk of file.hunks) {
    const all = await files.diffLines(file, hunk.lines, view);
    const lines = all.filter((line) => /[\p{L}\d]/u.test(line.text) && !addressesModel(line.text) && !isImport(line));
    if (altersCode(file, lines)) hunks.push(lines);
  }
  const size = (lines: DiffLine[]): number => lines.filter(isChanged).length;
  const largest = hunks.toSorted((a, b) => size(b) - size(a)).slice(0, room.hunks);
  const { program } = await files.open(file.path, file.after);
  const named = [...(program?.all('function') ?? []), ...(program?.all('class') ?? [])].filter(({ name }) => name);
  const declarations = new Set(named.map(({ line }) => line));

  return hunks.flatMap((lines, number) => {
    if (!largest.includes(lines)) return [];
    const start = firstChange(lines);
    const name = program && !declarations.has(start) ? placeOf(program, start).functionName : undefined;
    // The tab keeps two hunks of one function apart, and is not shown.
    const headings = [headingOf(context, file), ...(name || number > 0 ? [`@@ ${name ?? ''}\t${number}`] : [])];
    const opposite = { added: textsOf(lines, 'removed'), removed: textsOf(lines, 'added') };
    const seen = { added: 0, removed: 0 };
    return lines.flatMap((line, at): Candidate[] => {
      const text = line.text.trim();
      // A line that was only indented or moved is no news.
      const kind = line.kind !== 'context' && opposite[line.kind].has(text) ? 'context' : line.kind;
      const beside = [lines[at - 1], lines[at + 1]].some((other) => other && isChanged(other));
      if (kind === 'context' && (line.kind === 'removed' || !beside)) return [];
      const depth = kind === 'context' ? 10 : kind === 'added' && declarations.has(line.newLine) ? 0 : seen[kind]++;
      const cost = 2 * largest.indexOf(lines) + depth * (kind === 'removed' ? 2 : 1);
      return [{ headings, text: `${MARKS[kind]} ${text.slice(0, room.line)}`, cost }];
    });
  });
}

function textsOf(lines: DiffLine[], kind: DiffLine['kind']): Set<string> {
  return new Set(lines.filter((line) => line.kind === kind).map(({ text }) => text.trim()));
}

/** The cheapest lines that fit, in their own order and under their headings. */
function choose(candidates: Candidate[], room: number): string[] {
  const chosen = new Set<Candidate>();
  const paid = new Set<string>();
  const said = new Set<string>();
  for (const candidate of candidates.toSorted((a, b) => a.cost - b.cost)) {
    const { headings, text } = candidate;
    if (said.has(text)) continue;
    said.add(text);
    const size = text.length + (paid.has(headings.join()) ? 0 : headings.join().length);
    if ((room -= size + 1) < 0) break;
    chosen.add(candidate);
    paid.add(headings.join());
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
