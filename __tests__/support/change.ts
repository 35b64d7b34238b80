import { createHash } from 'node:crypto';
import type { Target } from '../../src/change/target.ts';
import type { ChangedFile } from '../../src/change/types.ts';
import type { Report } from '../../src/core/report.ts';
import { readChange } from '../../src/review/open.ts';
import type { ReviewRequest } from '../../src/review/request.ts';
import { review } from '../../src/review/review.ts';
import { GIT_ENV } from './repo.ts';

export const LAST_COMMIT: Target = { kind: 'commit', commit: 'HEAD' };
export const patchOf = (...texts: string[]): Target => ({
  kind: 'patch',
  patches: texts.map((text) => ({ name: 'p.diff', text })),
});

/** Request data reaches a shell on its line 3. */
export const INJECTION = `const { exec } = require('child_process');
app.get('/', (req, res) => {
  exec('ls ' + req.query.folder);
});
`;

/** Put together here, so that no scanner takes this file for a leak. */
export const TOKEN = `ghp_${createHash('sha512').update('not a token').digest('base64').replace(/\W/g, '').slice(0, 36)}`;

export const forbidding = (word: string, more = '') => `version: 1
rules:
  - id: team/${word.toLowerCase()}
    description: No ${word}
    severity: critical
    triggers:
      - pattern: '\\b${word}\\b'
${more}`;

export const numbered = (count: number, word = 'line') =>
  Array.from({ length: count }, (_, at) => `${word}${at + 1}\n`).join('');

export async function filesIn(folder: string, target = LAST_COMMIT, env = {}) {
  return (await readChange({ folder, target, gitEnv: { ...GIT_ENV, ...env } })).change.files;
}

/** Each path with its changed lines, as `+2 text` and `-2 text`, or with why it was not read. */
export function edits(files: ChangedFile[]) {
  const linesOf = ({ hunks }: ChangedFile) =>
    hunks
      .flatMap((hunk) => hunk.lines)
      .filter(({ kind }) => kind !== 'context')
      .map(({ kind, oldLine, newLine, text }) => (kind === 'added' ? `+${newLine} ${text}` : `-${oldLine} ${text}`));
  return Object.fromEntries(files.map((file) => [file.path, file.unread?.reason ?? linesOf(file)]));
}

export function reviewIn(folder: string, request: Partial<ReviewRequest> = {}) {
  const defaults = { target: LAST_COMMIT, failOn: 'critical', trustAddedSuppressions: true } as const;
  return review({ folder, model: { name: 'none' }, gitEnv: GIT_ENV, ...defaults, ...request });
}

export const places = (report: Pick<Report, 'findings'>) =>
  report.findings.map(({ file, line, rule_id }) => `${file}:${line} ${rule_id}`);
