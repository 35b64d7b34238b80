import type { Repository } from '../change/git.ts';
import { fileFromTexts } from '../change/hunks.ts';
import { isPlainPath, readTexts } from '../change/objects.ts';
import { inScope } from '../policy/scope.ts';
import type { Policy } from '../policy/types.ts';
import { MaskedFiles, excerptOf } from '../reading/code.ts';
import type { CommentEntry } from '../record/entry.ts';

const LINES_AROUND = 2;

/** The lines that a comment is about, as a model may see them. A note holds only their place, so they come from git. */
export async function codeOf(
  repository: Repository,
  policy: Policy,
  { file, line, commit }: Pick<CommentEntry, 'file' | 'line' | 'commit'>,
): Promise<{ file: string; code: string } | undefined> {
  if (!file || !line || !commit || !isPlainPath(file) || !inScope(policy, file)) return undefined;
  const [text] = await readTexts(repository, [`${commit}:${file}`]);
  if (!text) return undefined;
  const files = new MaskedFiles({ files: [fileFromTexts(file, null, text)] });
  const code = excerptOf(await files.open(file, text), line - LINES_AROUND, line + LINES_AROUND);
  return code ? { file: files.path(file), code } : undefined;
}
