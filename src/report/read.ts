import { readFile, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { decode } from '../change/text.ts';
import { ReviewError, UsageError, messageOf } from '../core/errors.ts';
import { type Report, ReportSchema } from '../core/report.ts';

/** Reads a stored JSON report, and checks it against the schema. */
export async function readReport(path: string): Promise<Report> {
  try {
    return v.parse(ReportSchema, JSON.parse(decode(await readFile(path))));
  } catch (error) {
    const key = v.isValiError(error) && v.getDotPath(error.issues[0]);
    throw new ReviewError(
      `${path} is not a readable report: ${key ? `${key}: ` : ''}${messageOf(error)}`,
      "Use the file that the Action's `report-file` output names, or the output of `ocr review --format json`.",
      { cause: error },
    );
  }
}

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
