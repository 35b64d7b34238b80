import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError, messageOf } from '../core/errors.ts';

/** These files, with each folder standing for the JSON files in it and below it. */
export async function reportFiles(paths: string[]): Promise<string[]> {
  const files: string[] = [];
  for (const path of paths) {
    const entry = await stat(path).catch((error) => {
      throw new UsageError(`${path} cannot be read: ${messageOf(error)}`, 'Give JSON reports, or a folder of them.');
    });
    const inside = entry.isDirectory() ? await readdir(path, { recursive: true }) : [];
    const reports = inside.filter((name) => /(?<!\.sarif)\.json$/i.test(name)).map((name) => join(path, name));
    files.push(...(entry.isDirectory() ? reports.sort() : [path]));
  }
  return files;
}
