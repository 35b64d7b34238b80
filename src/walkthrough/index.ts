import { isMigration } from '../artifacts/migrations/index.ts';
import { mayChangeTests } from '../artifacts/tests.ts';
import { type FileRole, roleOfFile } from '../change/role.ts';
import type { ChangedFile } from '../change/types.ts';
import type { Walkthrough } from '../core/report.ts';
import { withinDeadline } from '../engine/deadline.ts';
import { hasProgramModel, languagesOf } from '../languages/names.ts';
import type { Projects } from '../project/index.ts';
import { loadParser } from '../syntax/parse.ts';
import { dependencyItems } from './dependencies.ts';
import { environmentItems } from './environment.ts';
import type { OpenFile } from './file.ts';
import { migrationItems } from './migrations.ts';
import { permissionItems } from './permissions.ts';
import { routeItems } from './routes.ts';
import { signatureItems } from './signatures.ts';
import { skimItems, skimReasons } from './skim.ts';
import { startItems } from './start.ts';
import { testItems } from './tests.ts';
import { untestedItems } from './untested.ts';

/** Files that are looked at, and of those, how many are parsed and their size on both sides together. */
const MOST = { files: 2000, parsedFiles: 150, parsedCharacters: 1_500_000, seconds: 20 };

function needsParsing(file: ChangedFile, role: FileRole): boolean {
  const isWanted = role === 'source' || mayChangeTests(file) || (role === 'generated' && isMigration(file.path));
  return (
    isWanted && file.hunks.length > 0 && languagesOf(file.path, file.after ?? file.before ?? '').some(hasProgramModel)
  );
}

/** Gives also how many files are past a limit, or known only in part. */
async function openFiles(files: ChangedFile[], projects: Projects): Promise<[OpenFile[], number]> {
  const opened: OpenFile[] = [];
  let [count, characters, leftOut] = [0, 0, Math.max(0, files.length - MOST.files)];
  for (const file of files.slice(0, MOST.files)) {
    const role = roleOfFile(file);
    const size = (file.before?.length ?? 0) + (file.after?.length ?? 0);
    const isWanted = needsParsing(file, role);
    const parsed = isWanted && count < MOST.parsedFiles && characters + size <= MOST.parsedCharacters;
    const { before, after } = projects.open(file, !parsed);
    if (parsed) {
      [count, characters] = [count + 1, characters + size];
      for (const { path, text } of [before, after]) await loadParser(path, text);
      await projects.prepare(file);
    }
    const isPartial = file.partial && role === 'source' && (isWanted || after.language === 'workflow');
    if (isPartial || (isWanted && !parsed)) leftOut++;
    opened.push({ file, role, before, after, parsed });
  }
  return [opened, leftOut];
}

/** What code can tell about these files of a change. `projects` is the rules' own, so that nothing is parsed twice. */
export async function describeChange(described: ChangedFile[], projects: Projects): Promise<Walkthrough> {
  const [files, leftOut] = await openFiles(described, projects);
  const sections = withinDeadline(() => {
    const toRead = files.filter((open) => !skimReasons(files).has(open));
    return [
      startItems(files, toRead),
      routeItems(files),
      signatureItems(files),
      migrationItems(files),
      dependencyItems(files),
      environmentItems(files),
      permissionItems(files),
      testItems(files),
      untestedItems(files, projects.head.tree),
      skimItems(files),
    ];
  }, MOST.seconds);
  return { changes: sections.flat(), ...(leftOut > 0 && { files_left_out: leftOut }) };
}
