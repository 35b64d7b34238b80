import type { ChangedFile } from '../change/types.ts';
import { groupBy } from '../core/groups.ts';
import { identityOf } from '../engine/identity.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import { loadParser } from '../syntax/parse.ts';
import { type Source, sourceOf } from '../syntax/source.ts';

/** Parsed where that works, and otherwise as text. */
export async function openSource(path: string, text: string): Promise<Source> {
  const source = sourceOf(path, text);
  try {
    await loadParser(path, text);
    return source.program ? source : sourceOf(path, text, true);
  } catch {
    return sourceOf(path, text, true);
  }
}

/** Tells whether an added line was only moved or re-indented: the same code left the same function, here or elsewhere. */
export function moveFinder(files: ChangedFile[]): (source: Source, line: number) => Promise<boolean> {
  const removed = files.flatMap((file) =>
    file.hunks.flatMap(({ lines }) =>
      lines.filter(({ kind }) => kind === 'removed').map((line) => ({ file, ...line })),
    ),
  );
  const byCode = groupBy(removed, ({ text }) => withoutLayout(text));
  const scopesByCode = new Map<string, Map<string, number>>();
  let base: { file: ChangedFile; source: Source } | undefined;

  /** How often this code left each function. */
  async function scopesOf(code: string): Promise<Map<string, number>> {
    const scopes = new Map<string, number>();
    for (const { file, oldLine } of byCode.get(code) ?? []) {
      if (base?.file !== file) base = { file, source: await openSource(file.oldPath ?? file.path, file.before ?? '') };
      const { scope } = identityOf(base.source, oldLine);
      scopes.set(scope, (scopes.get(scope) ?? 0) + 1);
    }
    return scopes;
  }

  return async (source, line) => {
    const code = withoutLayout(source.lines[line - 1] ?? '');
    if (!byCode.has(code)) return false;
    const scopes = scopesByCode.get(code) ?? (await scopesOf(code));
    scopesByCode.set(code, scopes);
    const { scope } = identityOf(source, line);
    const left = scopes.get(scope) ?? 0;
    // One removed line accounts for one added line, so a second copy is new.
    if (left > 0) scopes.set(scope, left - 1);
    return left > 0;
  };
}
