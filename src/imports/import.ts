import { resolve } from 'node:path';
import type { Change, ChangedFile } from '../change/types.ts';
import { ReviewError, messageOf } from '../core/errors.ts';
import type { Finding, Suppression } from '../core/finding.ts';
import type { Problem } from '../core/gap.ts';
import { append, groupBy } from '../core/groups.ts';
import type { Report } from '../core/report.ts';
import type { FailOn, Severity } from '../core/severity.ts';
import { identityOf } from '../engine/identity.ts';
import { LineMap } from '../change/lines.ts';
import { type Ignored, ignoredAt, splitSuppressed } from '../engine/suppress.ts';
import { inScope, matchesGlobs } from '../policy/scope.ts';
import type { Policy } from '../policy/types.ts';
import { findingOf } from './describe.ts';
import { withoutDuplicates } from './duplicates.ts';
import { moveFinder, openSource } from './introduced.ts';
import { fileFinder, headLineFinder } from './places.ts';
import { type ToolResult, readSarif } from './sarif.ts';

export interface ImportRequest {
  /** SARIF files, from the current folder. */
  paths: string[];
  root: string;
  change: Change;
  /** The files of the change that this review reports on. */
  files: ChangedFile[];
  policy: Policy;
  failOn: FailOn;
  trustAddedSuppressions: boolean;
}

export interface Imported {
  findings: Finding[];
  suppressed: Suppression[];
  problems: Problem[];
  rules: Report['rules'];
  tools?: string[];
}

/** A longer region is a whole function or class, which an added line does not make new. */
const LONGEST_REGION = 8;

/** The findings of other tools that the change introduces, less those that repeat one of our `own`. */
export async function importFindings(request: ImportRequest, own: Finding[]): Promise<Imported> {
  const { root, change, policy, failOn } = request;
  const { byFile, problems, tools } = await readResults(request);
  const isMoved = moveFinder(change.files);
  const found: { finding: Finding; ignored?: Ignored }[] = [];
  const rules = new Map<string, Report['rules'][number]>();

  for (const file of request.files) {
    const results = byFile.get(file);
    if (!results || file.after === null || !inScope(policy, file.path)) continue;
    const { added } = new LineMap(file);
    const headLine = await headLineFinder(root, file);
    const byLine = groupBy(results, (result) => lineOf(result, file, added, headLine));
    byLine.delete(undefined);
    if (byLine.size === 0) continue;
    const source = await openSource(file.path, file.after);

    for (const [line = 1, onLine] of [...byLine].sort(([a = 0], [b = 0]) => a - b)) {
      const moved = added.has(line) && (await isMoved(source, line));
      const identity = identityOf(source, line);
      for (const result of onLine) {
        const severity = severityOf(result, policy);
        if (severity === 'off' || (moved && !result.isNew)) continue;
        const finding = findingOf(result, severity, source, line, identity);
        rules.set(result.ruleId, { id: result.ruleId, description: result.description, cwe: result.cwe });
        found.push({
          finding,
          ignored: ignoredAt(source, (it) => added.has(it), [result.ruleId], line, identity.line),
        });
      }
    }
  }
  const { standing, suppressed } = splitSuppressed(found, request);
  return {
    findings: withoutDuplicates(
      standing.map(({ finding }) => finding),
      own,
      failOn,
    ),
    suppressed,
    problems,
    rules: [...rules.values()],
    tools,
  };
}

async function readResults({
  paths,
  root,
  change,
}: ImportRequest): Promise<{ byFile: Map<ChangedFile, ToolResult[]>; problems: Problem[]; tools: string[] }> {
  const byFile = new Map<ChangedFile, ToolResult[]>();
  const problems: Problem[] = [];
  const tools = new Set<string>();
  const findFile = fileFinder(root, change);
  for (const path of paths) {
    try {
      const { results, failures, tools: names } = await readSarif(path);
      for (const failure of failures) {
        problems.push({ message: `${path}: ${failure}`, remedy: "See that tool's log.", blocking: true });
      }
      for (const [uri, inFile] of groupBy(results, (result) => result.uri)) {
        const file = await findFile(uri, resolve(path));
        if (file) for (const result of inFile) append(byFile, file, result);
      }
      if (failures.length === 0) for (const name of names) tools.add(name);
    } catch (error) {
      const remedy =
        error instanceof ReviewError
          ? error.remedy
          : 'Check that its tool ran before the review, and wrote SARIF 2.1.0 there.';
      problems.push({ message: `${path} cannot be imported: ${messageOf(error)}`, remedy, blocking: true });
    }
  }
  return { byFile, problems, tools: [...tools] };
}

/** The line of the head on which a result is the change's own, if there is one. */
function lineOf(
  { line, endLine, isNew }: ToolResult,
  file: ChangedFile,
  added: Map<number, number>,
  headLine: (line: number) => number | undefined,
): number | undefined {
  if (line === undefined) return isNew || file.before === null ? 1 : undefined;
  const length = (endLine ?? line) - line + 1;
  const region = Array.from({ length: length > 0 && length <= LONGEST_REGION ? length : 1 }, (_, at) =>
    headLine(line + at),
  );
  return region.find((each) => each !== undefined && added.has(each)) ?? (isNew && line > 0 ? region[0] : undefined);
}

function severityOf({ ruleId, severity }: ToolResult, { imports = [] }: Policy): Severity | 'off' {
  return imports.findLast(({ rules }) => matchesGlobs(rules, ruleId))?.severity ?? severity;
}
