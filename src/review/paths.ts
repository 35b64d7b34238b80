import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../core/errors.ts';

/** Without any `paths`, every file is. */
export function isWithin(paths: string[] | undefined, file: string): boolean {
  return paths?.some((path) => path === '' || file === path || file.startsWith(`${path}/`)) ?? true;
}

/** The files within the named paths. A misspelt path would pass as an empty change, so it is refused. */
export function filesWithin<File extends { path: string }>(
  paths: string[] | undefined,
  files: File[],
  root: string,
): File[] {
  for (const path of paths ?? []) {
    if (files.some((file) => isWithin([path], file.path)) || existsSync(join(root, path))) continue;
    throw new UsageError(
      `There is no file or folder ${path}.`,
      'Check its spelling. For a revision, use --base or --commit.',
    );
  }
  return paths ? files.filter((file) => isWithin(paths, file.path)) : files;
}
