import { readFile } from 'node:fs/promises';
import * as v from 'valibot';
import { decode } from '../change/text.ts';
import { ReviewError, messageOf } from '../core/errors.ts';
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
