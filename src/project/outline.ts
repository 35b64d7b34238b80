import * as v from 'valibot';
import { linesOf } from '../change/text.ts';
import type { Change, ChangedFile, Hunk } from '../change/types.ts';
import { ReviewError } from '../core/errors.ts';
import { ReportSchema } from '../core/report.ts';
import { lineFingerprint } from '../syntax/fingerprint.ts';
import { languageOf } from '../languages/names.ts';
import { loadParser, parse } from '../syntax/parse.ts';
import { placeOf } from '../syntax/place.ts';
import type { Program } from '../languages/program.ts';
import { structuralChanges } from '../compare/functions.ts';
import { Redactor } from '../secrets/redact.ts';

const OptionalLine = v.nullable(v.number());

const HunkSchema = v.object({
  old_start: v.number(),
  old_lines: v.number(),
  new_start: v.number(),
  new_lines: v.number(),
  /** Of its first added line, or else of its first removed one. */
  function: v.nullable(v.string()),
  ast_path: v.nullable(v.string()),
  lines: v.array(
    v.object({
      kind: v.picklist(['context', 'added', 'removed']),
      old_line: OptionalLine,
      new_line: OptionalLine,
      text: v.string(),
      fingerprint: v.string(),
    }),
  ),
});

const FileSchema = v.object({
  path: v.string(),
  old_path: v.nullable(v.string()),
  status: v.picklist(['added', 'modified', 'deleted', 'renamed', 'copied']),
  language: v.nullable(v.string()),
  /** `text` where there is no grammar or the parse failed; `fragments` where only a patch's lines were to be had. */
  read_as: v.picklist(['syntax', 'fragments', 'text', 'unread']),
  /** Why it was not parsed, or not read. */
  reason: v.optional(v.string()),
  structure: v.array(
    v.object({
      kind: v.picklist(['added', 'removed', 'changed', 'signature']),
      function: v.string(),
      old_line: OptionalLine,
      new_line: OptionalLine,
    }),
  ),
  hunks: v.array(HunkSchema),
});
type FileOutline = v.InferOutput<typeof FileSchema>;

export const OutlineSchema = v.object({
  schema_version: v.literal(1),
  range: ReportSchema.entries.range,
  files: v.array(FileSchema),
});
/** A change as the syntax stage sees it, with secrets masked. */
export type Outline = v.InferOutput<typeof OutlineSchema>;

interface Side {
  lines: string[];
  program?: Program;
  fault?: string;
}

export async function outlineOf({ base, head, files }: Change): Promise<Outline> {
  const redactor = new Redactor(files);
  const outlines: FileOutline[] = [];
  for (const file of files) outlines.push(await outlineOfFile(file, redactor));
  return { schema_version: 1, range: { base, head }, files: outlines };
}

async function sideOf(path: string, text: string | null, redactor: Redactor): Promise<Side> {
  if (text === null) return { lines: [] };
  const lines = linesOf(redactor.text(text));
  try {
    await loadParser(path, text);
    return { lines, program: parse(path, text) };
  } catch (error) {
    if (!(error instanceof ReviewError)) throw error;
    return { lines, fault: error.message };
  }
}

async function outlineOfFile(file: ChangedFile, redactor: Redactor): Promise<FileOutline> {
  const before = await sideOf(file.oldPath ?? file.path, file.before, redactor);
  const after = await sideOf(file.path, file.after, redactor);
  const fault = after.fault ?? before.fault;
  const parsed = !fault && (after.program ?? before.program) !== undefined;
  return {
    path: file.path,
    old_path: file.oldPath,
    status: file.status,
    language: languageOf(file.path, file.after ?? file.before ?? '') ?? null,
    read_as: file.unread ? 'unread' : !parsed ? 'text' : file.partial ? 'fragments' : 'syntax',
    reason: file.unread?.reason ?? fault,
    structure: (parsed ? structuralChanges(before.program, after.program) : []).map((change) => ({
      kind: change.kind,
      function: change.name,
      old_line: change.before?.line ?? null,
      new_line: change.after?.line ?? null,
    })),
    hunks: file.hunks.map((hunk) => outlineOfHunk(hunk, before, after)),
  };
}

function outlineOfHunk(hunk: Hunk, before: Side, after: Side): FileOutline['hunks'][number] {
  const added = hunk.lines.find((line) => line.kind === 'added' && line.text.trim());
  const removed = hunk.lines.find((line) => line.kind === 'removed' && line.text.trim());
  const [program, line] = added || !removed ? [after.program, added?.newLine] : [before.program, removed.oldLine];
  const place = program && placeOf(program, line ?? hunk.newStart);
  return {
    old_start: hunk.oldStart,
    old_lines: hunk.oldLines,
    new_start: hunk.newStart,
    new_lines: hunk.newLines,
    function: place?.functionName ?? null,
    ast_path: place?.astPath ?? null,
    lines: hunk.lines.map(({ kind, oldLine, newLine }) => {
      const text = (kind === 'removed' ? before.lines[oldLine - 1] : after.lines[newLine - 1]) ?? '';
      const [old_line, new_line] = [kind === 'added' ? null : oldLine, kind === 'removed' ? null : newLine];
      return { kind, old_line, new_line, text, fingerprint: lineFingerprint(text) };
    }),
  };
}
