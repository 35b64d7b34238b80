import type { ChangedFile } from '../../change/types.ts';
import { messageOf } from '../../core/errors.ts';
import type { Finding, Fix } from '../../core/finding.ts';
import type { Skip } from '../../core/gap.ts';
import { append, groupBy } from '../../core/groups.ts';
import { atMost, rank, reaches, type FailOn, type Severity } from '../../core/severity.ts';
import { hasProgramModel } from '../../syntax/languages.ts';
import { loadParser } from '../../syntax/parse.ts';
import { fillCaptures } from '../captures.ts';
import { fixedSource, replacing } from '../fix.ts';
import { inScope, readsFile, readsRole } from '../policy/scope.ts';
import type { Policy, Rule, Trigger } from '../policy/types.ts';
import { roleOf, type FileRole } from '../role.ts';
import { maskSecrets, maskerOf, secretValues } from '../secrets/mask.ts';
import { sourceOf } from '../source.ts';
import type { Revision, Source } from '../tool.ts';
import { withinDeadline } from './deadline.ts';
import { describe } from './describe.ts';
import { comparesSides, doubtOf, findCandidates, prepareRule, type Candidate } from './search.ts';
import { LineMap, locate, unpaired, type Located } from './sides.ts';
import { ignoreCommentFor } from './suppress.ts';

/** Each check of a fix parses the file again. */
const MOST_FIXED_CHARACTERS = 1_000_000;

export interface Settings {
  policy: Policy;
  failOn: FailOn;
}

/** Under `never`, the rules that block by default must still be able to look. */
export function isBlocking(severity: Severity, { failOn }: Settings): boolean {
  return reaches(severity, failOn === 'never' ? 'critical' : failOn);
}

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
  private readonly role: FileRole;
  /** Only the change's own text says that the file is generated. */
  private readonly claimsGenerated: boolean;
  private readonly baseRole: FileRole;
  private readonly rules: Rule[];
  private readonly parsed: boolean;
  private fixedCharacters = 0;
  private mask: ((text: string) => string) | undefined;

  constructor(
    private readonly file: ChangedFile,
    siblings: readonly ChangedFile[],
    private readonly settings: Settings,
  ) {
    const oldPath = file.oldPath ?? file.path;
    const role = roleOf(file.path, file.after ?? '');
    this.baseRole = roleOf(oldPath, file.before ?? '');
    this.claimsGenerated = role !== roleOf(file.path) && this.baseRole !== role;
    this.claimsGenerated ||= role !== roleOf(file.path) && file.status !== 'modified';
    this.role = this.claimsGenerated ? 'source' : role;

    const { language } = sourceOf(file.path, file.after ?? file.before ?? '');
    // A policy's examples are meant to break its own rules.
    const isPolicy = file.path === settings.policy.path;
    this.rules = settings.policy.rules.filter(
      (rule) =>
        !(isPolicy && rule.origin === 'policy') &&
        readsRole(rule, this.role) &&
        readsFile(rule, file.path, language) &&
        this.shows(rule),
    );
    // Built-in rules that name no language read plain text.
    this.parsed = this.role === 'source' || this.rules.some((rule) => rule.languages ?? rule.origin !== 'built-in');
    const after = sourceOf(file.path, file.after ?? '', !this.parsed);
    const before = sourceOf(oldPath, file.before ?? '', !this.parsed);
    this.revision = { file, siblings, before, after };
    this.lines = new LineMap(file);
  }

  /** Whether a rule that could fail the gate reads this file. */
  get guarded(): boolean {
    return this.rules.some((rule) => this.blocks(rule));
  }

  async run(): Promise<FileResult> {
    const { path } = this.file;
    const result: FileResult = { detections: [], skipped: [], read: true };
    const failures = new Map<string, Rule[]>();
    const pending = new Set(this.rules);
    const fail = (rule: Rule, error: unknown): void => {
      append(failures, maskSecrets(messageOf(error)), rule);
    };
    try {
      await this.prepare(this.rules);
      this.watched(() => {
        // Should time run out, the rules that matter most have had it.
        for (const rule of this.rules.toSorted((a, b) => rank(a.severity) - rank(b.severity))) {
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
      const blocking = rules.some((rule) => this.blocks(rule));
      result.skipped.push({ file: path, reason: `${who} could not read it: ${cause}`, blocking });
    }
    result.read = failures.size === 0;
    const fallback = result.read && this.fallback();
    if (fallback) result.skipped.push({ file: path, reason: fallback });
    return result;
  }

  /** The matches of these rules that the change took out of this file. */
  async departures(ruleIds: Set<string>): Promise<Trace[]> {
    const { before, after } = this.revision;
    const rules = this.settings.policy.rules.filter((rule) => ruleIds.has(rule.id) && this.readBase(rule));
    await this.prepare(rules);
    return this.watched(() =>
      rules.flatMap((rule) => {
        const [base = [], head = []] = [before, after].map((side) =>
          locate(findCandidates(rule, rule.triggers, side), side),
        );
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
    for (const rule of rules) await prepareRule(rule, sources);
  }

  private severityOf(rule: Rule, candidate?: Candidate): Severity {
    const doubted = candidate !== undefined && doubtOf(candidate) > 0;
    const strayedIntoTests = this.role === 'test' && !rule.roles && !rule.paths;
    return doubted || strayedIntoTests ? atMost(rule.severity, 'HIGH') : rule.severity;
  }

  private blocks(rule: Rule, candidate?: Candidate): boolean {
    return isBlocking(this.severityOf(rule, candidate), this.settings);
  }

  private shows(rule: Rule, candidate?: Candidate): boolean {
    if (this.blocks(rule, candidate)) return true;
    if (this.claimsGenerated) return false;
    const wanted = rank(rule.severity) <= rank(this.settings.policy.minSeverity);
    // A team that writes a LOW rule has asked for its findings.
    return wanted || rule.origin === 'policy' || (rule.origin === 'overridden' && rule.severity === 'LOW');
  }

  /** What the rule did not read before is new, wherever it came from. A copy is new too. */
  private readBase(rule: Rule): boolean {
    const { path, language } = this.revision.before;
    if (this.file.before === null || this.file.status === 'copied') return false;
    const leftTests = this.baseRole === 'test' && this.role !== 'test' && !rule.roles && !rule.paths;
    const read = inScope(this.settings.policy, path) && readsFile(rule, path, language);
    return read && readsRole(rule, this.baseRole) && !leftTests;
  }

  private detect(rule: Rule): Detection[] {
    const { before, after } = this.revision;
    const readBase = this.readBase(rule);
    const revision = readBase ? this.revision : undefined;
    const kinds = groupBy(rule.triggers, comparesSides);
    const [comparing = [], searching = []] = [kinds.get(true), kinds.get(false)];

    let found = locate(findCandidates(rule, searching, after, revision), after);
    if (found.length > 0 && readBase) {
      const base = locate(findCandidates(rule, searching, before), before);
      found = unpaired(found, base, this.lines).introduced;
    }
    const compared = revision ? locate(findCandidates(rule, comparing, after, revision), after) : [];
    const surestFirst = [...found, ...compared].sort((a, b) => doubtOf(a.candidate) - doubtOf(b.candidate));
    const detections = [...groupBy(surestFirst, ({ candidate }) => candidate.line).values()]
      .flatMap((onLine) => onLine.slice(0, 1))
      .filter(({ candidate }) => this.shows(rule, candidate))
      .map((match) => this.toDetection(rule, match));
    return rule.max_per_file && !this.blocks(rule) ? firstFew(detections, rule.max_per_file) : detections;
  }

  private traceOf(rule: Rule, { candidate, identity }: Located): Trace {
    return {
      rule: rule.id,
      code: identity.code,
      doubt: doubtOf(candidate),
      severity: this.severityOf(rule, candidate),
    };
  }

  private toDetection(rule: Rule, match: Located): Detection {
    const { candidate, identity } = match;
    const { before, after } = this.revision;
    const mask = (this.mask ??= maskerOf([before, after].flatMap(({ text }) => secretValues(text))));
    const { finding, question } = describe(rule, match, this.severityOf(rule, candidate), after, mask);
    const fix = this.provenFix(rule, candidate);
    const comment = ignoreCommentFor(after, rule.id, candidate.line, identity.line);
    const mayHaveMoved = this.lines.added.has(candidate.line) && !comparesSides(candidate.trigger);
    return {
      finding: fix ? { ...finding, fix } : finding,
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

  /** The match's fix, if it parses, silences the rule, and repeats no secret. */
  private provenFix(rule: Rule, candidate: Candidate): Fix | undefined {
    const { after } = this.revision;
    const template = candidate.trigger.fix ?? rule.fix;
    const fix =
      template === undefined ? candidate.fix : replacing(after, candidate, fillCaptures(template, candidate.captures));
    if (!fix || this.mask?.(fix.text) !== fix.text || this.fixedCharacters > MOST_FIXED_CHARACTERS) return undefined;
    this.fixedCharacters += after.text.length;
    const fixed = fixedSource(after, fix);
    if (!fixed) return undefined;
    const linesFound = (source: Source, triggers: Trigger[]): number => {
      const revision = { ...this.revision, after: source };
      return new Set(findCandidates(rule, triggers, source, revision).map(({ line }) => line)).size;
    };
    return linesFound(fixed, rule.triggers) < linesFound(after, rule.triggers) ? fix : undefined;
  }

  /** Why code was read as text only. */
  private fallback(): string | undefined {
    const { after } = this.revision;
    if (this.role !== 'source' || this.lines.added.size === 0) return undefined;
    if (!hasProgramModel(after.language)) {
      return UNPARSED_CODE.test(after.path) ? 'read as text: there is no parser for its language' : undefined;
    }
    if (this.file.partial) return undefined;
    try {
      const broken = after.program?.errors.find(({ line, endLine, start, end }) => {
        if (start === end) return false;
        for (let each = line; each <= endLine; each++) if (this.lines.added.has(each)) return true;
        return false;
      });
      return broken && `read partly as text: the parser could not follow line ${broken.line}`;
    } catch (error) {
      return `read as text: ${messageOf(error)}`;
    }
  }
}

function firstFew(detections: Detection[], most: number): Detection[] {
  const plain = detections.filter(({ question, ignored }) => !question && !ignored);
  const last = plain[most - 1]?.finding;
  const leftOut = new Set(plain.slice(most));
  if (last && leftOut.size > 0) last.message += ` (and ${leftOut.size} more like it in this file)`;
  return detections.filter((detection) => !leftOut.has(detection));
}

const UNPARSED_CODE =
  /\.(swift|scala|dart|lua|p[lm]|exs?|erl|hs|clj[sc]?|mm?|groovy|r|jl|zig|nim|ml|fs|vb|ps1|sol|coffee|elm|cr|f90|cob|pas|vue|svelte)$/i;
