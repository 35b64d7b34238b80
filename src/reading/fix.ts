import { fileFromTexts } from '../change/hunks.ts';
import type { Fix } from '../core/finding.ts';
import { fixedSource } from '../engine/fix.ts';
import { runRules } from '../engine/run.ts';
import { MASK } from '../secrets/mask.ts';
import { sourceOf } from '../syntax/source.ts';
import type { Location } from './check.ts';
import type { ReviewContext } from './job.ts';

const MOST_LINES = 20;
/** Control codes, and marks that hide or reorder text. */
const INVISIBLE = /(?![\t\n])[\p{Cc}\p{Cf}]/u;

/** The model's replacement as a one-click fix, if the file still parses and no rule objects. */
export async function fixOf(
  context: ReviewContext,
  { passage: { file }, quoted = [] }: Location,
  replacement: string,
): Promise<Fix | undefined> {
  const { change, policy, files } = context;
  const [first, last] = [quoted[0], quoted.at(-1)];
  if (!first || !last || replacement.trim() === '' || replacement.split('\n').length > MOST_LINES) return undefined;
  if (file.partial || replacement.includes(MASK) || INVISIBLE.test(replacement)) return undefined;
  if (!(await files.open(file.path, file.after)).program) return undefined;
  const source = sourceOf(file.path, file.after ?? '');
  // Replacing a line that the model saw masked or shortened would damage it.
  if (quoted.some(({ text, newLine }) => text !== source.lines[newLine - 1])) return undefined;

  const fix = { start_line: first.newLine, end_line: last.newLine, text: indented(replacement, first.text) };
  const fixed = fixedSource(source, fix);
  if (!fixed) return undefined;
  const others = change.files.filter((other) => other !== file);
  const edit = fileFromTexts(file.path, source.text, fixed.text);
  const { findings, suppressed, suspicions, skipped } = await runRules(
    { ...change, files: [edit, ...others] },
    policy,
    {
      trustAddedSuppressions: false,
      select: (each) => each === edit,
    },
  );
  const objections = [...findings, ...suspicions, ...suppressed.filter(({ added }) => added), ...skipped];
  return objections.length === 0 ? fix : undefined;
}

/** A model often leaves out the indentation, of the first line or of them all. */
function indented(replacement: string, original: string): string {
  const indent = /^\s*/.exec(original)?.[0] ?? '';
  const [first = '', ...rest] = replacement.replace(/^\n+/, '').trimEnd().split('\n');
  const kept = rest.every((line) => line === '' || line.startsWith(indent));
  const own = /^\s*/.exec(first)?.[0] ?? '';
  const others = kept ? rest : rest.map((line) => line && indent + line.replace(own, ''));
  return [indent + first.trimStart(), ...others].join('\n');
}
