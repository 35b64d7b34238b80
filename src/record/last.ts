import { join } from 'node:path';
import type { Repository } from '../change/git.ts';
import { type Report, ReportSchema } from '../core/report.ts';
import { readRecord, storePath, tryWriteRecord } from '../llm/store.ts';

/** Each work tree has its own. A patch outside a repository shares this user's. */
function pathOf(repository: Repository | undefined): string {
  return join(repository ? join(repository.gitDir, 'ocr') : storePath(), 'last-review.json');
}

/** False when the disk refuses it. The review stands all the same. */
export function keepLastReview(repository: Repository | undefined, report: Report): boolean {
  return tryWriteRecord(pathOf(repository), report);
}

export function lastReview(repository: Repository | undefined): Report | undefined {
  return readRecord(pathOf(repository), ReportSchema);
}
