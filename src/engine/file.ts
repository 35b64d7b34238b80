import type { ChangedFile } from '../change/types.ts';
import { messageOf } from '../core/errors.ts';
import type { Finding } from '../core/finding.ts';
import type { Skip } from '../core/gap.ts';
import { append, groupBy } from '../core/groups.ts';
import { rank, type Severity } from '../core/severity.ts';
import { loadParser } from '../syntax/parse.ts';
import type { Rule } from '../policy/types.ts';
import { maskSecrets, maskerOf, secretValues } from '../secrets/mask.ts';
import { sourceOf } from '../syntax/source.ts';
import type { Revision } from '../checks/tool.ts';
import { withinDeadline } from './deadline.ts';
import { describe } from './describe.ts';
import { fallbackOf } from './fallback.ts';
import { fixProver } from './fixes.ts';
import { Reading, type Settings } from './reading.ts';
import { comparesSides, findCandidates, prepareRule } from './search.ts';
import { doubtOf } from '../core/certainty.ts';
import { LineMap, locate, unpaired, type Located } from './sides.ts';
import { ignoreCommentFor } from './suppress.ts';

/** What a match is known by once it has left its file. */
export interface Trace {
  rule: string;
  code: string;
  doubt: number;
  severity: Severity;
}

export interface Detection {
  finding: Finding;
  question?: string;
  asked: boolean;
  ignored?: { reason: string; added: boolean };
  /** Present when the match is on an added line, and so may have come from another file. */
  trace?: Trace;
}

export interface FileResult {
  detections: Detection[];
  skipped: Skip[];
  /** Every rule had its look. */
  read: boolean;
}

/** Runs the rules on one changed file. */
export class FileReview {
  private readonly revision: Revision;
  private readonly lines: LineMap;
  private readonly head: Reading;
  /** Absent where all of the file is new, as a copy is. */
  private readonly base: Reading | undefined;
  private readonly rules: Rule[];
  private readonly parsed: boolean;
  private readonly skipSuspicions: boolean | undefined;
  private readonly provenFix: ReturnType<typeof fixProver>;
  private mask: ((text: string) => string) | undefined;

  constructor(file: ChangedFile, siblings: readonly ChangedFile[], settings: Settings) {
    const oldPath = file.oldPath ?? file.path;
    this.head = new Reading(file.path, file.after ?? file.before ?? '', settings);
    if (file.before !== null && file.status !== 'copied') this.base = new Reading(oldPath, file.before, settings);
    // Should time run out, the rules that matter most have had it.
    this.rules = this.head.rules.sort((a, b) => rank(a.severity) - rank(b.severity));
    // Built-in rules that name no language read plain text.
    this.parsed =
      this.head.role === 'source' || this.rules.some((rule) => rule.languages ?? rule.origin !== 'built-in');
    const after = sourceOf(file.path, file.after ?? '', !this.parsed);
    const before = sourceOf(oldPath, file.before ?? '', !this.parsed);
    this.revision = { file, siblings, before, after };
    this.skipSuspicions = settings.skipSuspicions;
    this.lines = new LineMap(file);
    this.provenFix = fixProver(this.revision);
  }

  async run(): Promise<FileResult> {
    const { path } = this.revision.file;
    const result: FileResult = { detections: [], skipped: [], read: true };
    const failures = new Map<string, Rule[]>();
    const pending = new Set(this.rules);
    const fail = (rule: Rule, error: unknown): void => append(failures, maskSecrets(messageOf(error)), rule);
    try {
      await this.prepare(this.rules);
      this.watched(() => {
        for (const rule of this.rules) {
          try {
            for (const detection of this.detect(rule)) result.detections.push(detection);
          } catch (error) {
            fail(rule, error);
          }
          pending.delete(rule);
        }
      });
    } catch (error) {
      for (const rule of pending) fail(rule, error);
    }

    for (const [cause, rules] of failures) {
      const who = rules.length === 1 ? `the rule ${rules[0]?.id}` : `${rules.length} rules`;
      const blocking = rules.some((rule) => this.head.blocks(rule));
      result.skipped.push({ file: path, reason: `${who} could not read it: ${cause}`, blocking });
    }
    result.read = failures.size === 0;
    const fallback = result.read && this.lines.added.size > 0 && fallbackOf(this.revision, this.head.role, this.lines);
    if (fallback) result.skipped.push({ file: path, reason: fallback });
    return result;
  }

  /** The matches of these rules that the change took out of this file. */
  async departures(ruleIds: Set<string>): Promise<Trace[]> {
    const { before, after } = this.revision;
    const rules = this.rules.filter((rule) => ruleIds.has(rule.id) && this.readBase(rule));
    await this.prepare(rules);
    return this.watched(() =>
      rules.flatMap((rule) => {
        const [base = [], head = []] = [before, after].map((side) => locate(findCandidates(rule, side), side));
        const { gone } = unpaired(head, base, this.lines);
        return gone
          .filter(({ candidate }) => this.lines.removed.has(candidate.line))
          .map((it) => this.traceOf(rule, it));
      }),
    );
  }

  /** A watchdog costs more than a small file's rules, which tells only in a change of very many. */
  private watched<T>(work: () => T): T {
    const { siblings, before, after } = this.revision;
    const isFew = siblings.length > 0 && siblings.length < 200;
    return isFew || before.text.length + after.text.length > 10_000 ? withinDeadline(work) : work();
  }

  private async prepare(rules: Rule[]): Promise<void> {
    const sources = [this.revision.after, this.revision.before];
    if (this.parsed) for (const { path, text } of sources) await loadParser(path, text);
    // The built-in rules use native patterns and tools, which need nothing loaded.
    for (const rule of rules) if (rule.origin !== 'built-in') await prepareRule(rule, sources);
  }

  /** What the rule did not read before, or took less seriously there, is new. */
  private readBase(rule: Rule): boolean {
    return this.base?.reads(rule) === true && rank(this.base.severityOf(rule)) <= rank(this.head.severityOf(rule));
  }

  private detect(rule: Rule): Detection[] {
    const { before, after } = this.revision;
    const revision = this.readBase(rule) ? this.revision : undefined;
    const keepsSuspicions = !this.skipSuspicions || rule.ask !== undefined;
    const candidates = findCandidates(rule, after, revision).filter(
      ({ certainty }) => keepsSuspicions || certainty !== 'suspected',
    );
    if (candidates.length === 0) return [];

    const kinds = groupBy(locate(candidates, after), ({ candidate }) => comparesSides(candidate.trigger));
    const [compared = [], inHead = []] = [kinds.get(true), kinds.get(false)];
    const inBase = revision && inHead.length > 0 ? locate(findCandidates(rule, before), before) : [];
    const found = unpaired(inHead, inBase, this.lines).introduced;
    const surestFirst = [...found, ...compared].sort((a, b) => doubtOf(a.candidate) - doubtOf(b.candidate));
    const detections = [...groupBy(surestFirst, ({ candidate }) => candidate.line).values()]
      .flatMap((onLine) => onLine.slice(0, 1))
      .filter(({ candidate }) => this.head.shows(rule, doubtOf(candidate)))
      .map((match) => this.toDetection(rule, match));
    return rule.max_per_file && !this.head.blocks(rule) ? firstFew(detections, rule.max_per_file) : detections;
  }

  private traceOf(rule: Rule, { candidate, identity }: Located): Trace {
    return {
      rule: rule.id,
      code: identity.code,
      doubt: doubtOf(candidate),
      severity: this.head.severityOf(rule, doubtOf(candidate)),
    };
  }

  private toDetection(rule: Rule, match: Located): Detection {
    const { candidate, identity } = match;
    const { before, after } = this.revision;
    const mask = (this.mask ??= maskerOf([before, after].flatMap(({ text }) => secretValues(text))));
    const { finding, question } = describe(rule, match, this.head.severityOf(rule, doubtOf(candidate)), after, mask);
    const fix = this.provenFix(rule, candidate);
    const comment = ignoreCommentFor(after, rule.id, candidate.line, identity.line);
    const mayHaveMoved = this.lines.added.has(candidate.line) && !comparesSides(candidate.trigger);
    return {
      finding: fix && mask(fix.text) === fix.text ? { ...finding, fix } : finding,
      question,
      asked: rule.ask !== undefined,
      // New code under an old comment borrows it, which is as good as adding it.
      ignored: comment && {
        reason: mask(comment.reason),
        added: this.lines.added.has(comment.line) || this.lines.added.has(candidate.line),
      },
      trace: mayHaveMoved ? this.traceOf(rule, match) : undefined,
    };
  }
}

function firstFew(detections: Detection[], most: number): Detection[] {
  const plain = detections.filter(({ question, ignored }) => !question && !ignored);
  const last = plain[most - 1]?.finding;
  const leftOut = new Set(plain.slice(most));
  if (last && leftOut.size > 0) last.message += ` (and ${leftOut.size} more like it in this file)`;
  return detections.filter((detection) => !leftOut.has(detection));
}
