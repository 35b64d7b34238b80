import { isProse, readsLikeTest } from '../change/role.ts';
import type { ChangedFile } from '../change/types.ts';
import { messageOf } from '../core/errors.ts';
import type { Finding } from '../core/finding.ts';
import type { Skip } from '../core/gap.ts';
import { append, groupBy } from '../core/groups.ts';
import { memo } from '../core/memo.ts';
import { rank, type Severity } from '../core/severity.ts';
import { loadParser } from '../syntax/parse.ts';
import type { Rule } from '../policy/types.ts';
import { maskSecrets, maskerOf, secretValues } from '../secrets/mask.ts';
import type { Projects } from '../project/index.ts';
import type { Revision } from '../checks/tool.ts';
import { withinDeadline } from './deadline.ts';
import { describe } from './describe.ts';
import { unreadCode } from './fallback.ts';
import { fixProver } from './fix-prover.ts';
import { FilePolicy, type Settings } from './file-policy.ts';
import type { Identity } from './identity.ts';
import { LineMap } from '../change/lines.ts';
import { comparesSides, findCandidates, prepareRules, readsDeleted, readsNew } from './search.ts';
import { doubtOf } from '../core/certainty.ts';
import { locate, unpaired, type Located } from './sides.ts';
import { mayProveFault } from './sink-words.ts';
import { type Ignored, ignoredAt } from './suppress.ts';
import type { Trace } from './trace.ts';

/** A match that may have moved between files. */
export interface Movable extends Trace {
  rule: string;
  severity: Severity;
}

export interface Detection {
  finding: Finding;
  question?: string;
  asked: boolean;
  /** The digest of the secret that was found. */
  secret?: string;
  /** Absent where it may block, so that it is always reported on its own. */
  cause?: string;
  /** What the fingerprint of any other finding is made of. */
  statement?: Pick<Identity, 'scope' | 'safeCode'>;
  ignored?: Ignored;
  /** Present when the match is on an added line, and so may have come from another file. */
  movable?: Movable;
}

export interface FileResult {
  detections: Detection[];
  skipped: Skip[];
  /** No rule failed on it. */
  read: boolean;
}

const MOST_TOOL_GAPS = 3;

const ROLE_NAMES = { test: 'test code', docs: 'documentation', vendored: 'vendored code', generated: 'generated code' };

const hasEarlierText = memo((files: readonly ChangedFile[]): boolean => files.some(({ before }) => before));

/** Runs the rules on one changed file. */
export class FileReview {
  private readonly revision: Revision;
  private readonly lines: LineMap;
  private readonly head: FilePolicy;
  /** Absent where all of the file is new, as a copy is. */
  private readonly base: FilePolicy | undefined;
  private readonly rules: Rule[];
  private readonly parsed: boolean;
  private readonly isPlainTest: boolean;
  private readonly skipSuspicions: boolean | undefined;
  private readonly provenFix: ReturnType<typeof fixProver>;
  private readonly toolGaps = new Map<string, Skip>();
  private mask: ((text: string) => string) | undefined;

  constructor(
    file: ChangedFile,
    private readonly projects: Projects,
    settings: Settings,
  ) {
    this.head = FilePolicy.ofHead(file, settings);
    const base = FilePolicy.ofBase(file, settings);
    this.base = base?.equals(this.head) ? this.head : base;
    // The gravest rules run first, in case time runs out.
    this.rules = this.head.rules.sort((a, b) => rank(a.severity) - rank(b.severity));
    // Built-in rules that name no language read plain text.
    this.parsed =
      this.head.kind.role === 'source' || this.rules.some((rule) => rule.languages ?? rule.origin !== 'built-in');
    this.revision = {
      file,
      siblings: projects.files,
      isAudit: projects.setup.allNew,
      ...projects.open(file, !this.parsed),
    };
    this.isPlainTest = this.head.kind.role === 'test' && readsLikeTest(file.before ?? file.after ?? '');
    this.skipSuspicions = settings.skipSuspicions;
    this.lines = new LineMap(file);
    this.provenFix = fixProver(this.revision);
  }

  async run(): Promise<FileResult> {
    const { path, after } = this.revision.file;
    const running = this.rules.filter((rule) => after !== null || readsDeleted(rule, path));
    const result: FileResult = { detections: [], skipped: [], read: true };
    const failures = new Map<string, Rule[]>();
    const pending = new Set(running);
    const fail = (rule: Rule, error: unknown): void => append(failures, maskSecrets(messageOf(error)), rule);
    try {
      await this.prepare(running);
      this.withDeadline(() => {
        for (const rule of running) {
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
    // The failure of a rule that cannot block must not hide a gap that does.
    const gap = this.lines.added.size > 0 && !result.skipped.some(({ blocking }) => blocking) && this.gap();
    if (gap && (result.read || gap.blocking)) result.skipped.push(gap);
    result.skipped.push(...[...this.toolGaps.values()].slice(0, MOST_TOOL_GAPS));
    return result;
  }

  /** Why added lines were not read in full, though no rule failed. */
  private gap(): Skip | undefined {
    const { path } = this.revision.file;
    const { role, amongSource } = this.head.kind;
    if (role === 'docs' && isProse(path)) return undefined;
    const blocking = this.rules.filter((rule) => this.head.blocks(rule));
    const unread = role === 'source' || amongSource ? unreadCode(this.revision, this.lines, blocking) : undefined;
    if (role === 'source' || unread?.blocking) return unread;
    return { file: path, reason: `taken for ${ROLE_NAMES[role]}, which few rules read`, role };
  }

  /** The matches of these rules that the change took out of this file. */
  async removedMatches(ruleIds: Set<string>): Promise<Movable[]> {
    const { revision } = this;
    const rules = this.rules.filter((rule) => ruleIds.has(rule.id) && this.readBase(rule));
    await this.prepare(rules);
    return this.withDeadline(() =>
      rules.flatMap((rule) => {
        const [base = [], head = []] = (['before', 'after'] as const).map((side) =>
          locate(findCandidates(rule, revision[side]), revision, side),
        );
        const { gone } = unpaired(head, base, this.lines);
        return gone
          .filter(({ candidate }) => this.lines.removed.has(candidate.line))
          .map((it) => this.movable(rule, it));
      }),
    );
  }

  /** In a change of very many files, the deadline's timer would cost more than a small file's rules. */
  private withDeadline<T>(work: () => T): T {
    const { siblings, before, after } = this.revision;
    const isFew = siblings.length > 0 && siblings.length < 200;
    return isFew || before.text.length + after.text.length > 10_000 ? withinDeadline(work) : work();
  }

  private async prepare(rules: Rule[]): Promise<void> {
    const sources = [this.revision.after, this.revision.before];
    if (this.parsed) for (const { path, text } of sources) await loadParser(path, text);
    if (this.parsed) await this.projects.prepare(this.revision.file);
    await prepareRules(rules, sources);
  }

  /** If the rule did not read the base, or had a lower severity there, every match is new. */
  private readBase(rule: Rule): boolean {
    if (this.base === this.head) return true;
    return this.base?.reads(rule) === true && rank(this.base.severityOf(rule)) <= rank(this.head.severityOf(rule));
  }

  private detect(rule: Rule): Detection[] {
    const { before, after } = this.revision;
    const wantsProof = this.head.wantsProof(rule);
    // Tests are half of most changes, and following their data costs as much as following the product's.
    if (wantsProof && this.isPlainTest && !mayProveFault(rule, this.revision)) return [];
    const revision = this.readBase(rule) ? this.revision : undefined;
    const { status } = this.revision.file;
    // An audit would list every key that was ever made for a test.
    const skipsSecrets = wantsProof && this.revision.isAudit && this.head.kind.role === 'test';
    // Tools that compare follow a function from another file into a new one.
    const comparesNew = status === 'added' && (readsNew(rule) || hasEarlierText(this.projects.files));
    const keepsSuspicions = (!this.skipSuspicions && !wantsProof) || rule.ask !== undefined;
    const candidates = findCandidates(rule, after, {
      revision: comparesNew ? this.revision : revision,
      keepsSuspicions,
      onGap: this.noteGap,
    }).filter(({ certainty, secret }) => (keepsSuspicions || certainty !== 'suspected') && !(secret && skipsSecrets));
    if (!candidates.some((candidate) => this.head.shows(rule, candidate))) return [];

    const kinds = groupBy(locate(candidates, this.revision, 'after'), ({ candidate }) =>
      comparesSides(candidate.trigger),
    );
    const [compared = [], inHead = []] = [kinds.get(true), kinds.get(false)];
    const inBase =
      revision && inHead.length > 0
        ? locate(findCandidates(rule, before, { keepsSuspicions }), revision, 'before')
        : [];
    const found = unpaired(inHead, inBase, this.lines).introduced;
    const surestFirst = [...found, ...compared].sort((a, b) => doubtOf(a.candidate) - doubtOf(b.candidate));
    // A rule reports a line once, but every secret has to be revoked.
    const shown = [...groupBy(surestFirst, ({ candidate, trace }) => `${candidate.line} ${trace.secret}`).values()]
      .flatMap((onLine) => onLine.slice(0, 1))
      .filter(({ candidate }) => this.head.shows(rule, candidate));
    const detections = shown.map((match) => this.toDetection(rule, match));
    return rule.max_per_file && !this.head.blocks(rule) ? limitedTo(detections, rule.max_per_file) : detections;
  }

  private readonly noteGap = (line: number, reason: string): void => {
    this.toolGaps.set(`${line} ${reason}`, { file: this.revision.file.path, line, reason, unread: true });
  };

  /** An audit lists a repeated sentence once, and for a security rule once for each file. A change gets each line. */
  private causeInAudit({ id, origin }: Rule, { file, message }: Finding): string | undefined {
    if (!this.revision.isAudit || origin === 'policy') return undefined;
    return id.startsWith('security/') ? `${file} ${message}` : message;
  }

  private movable(rule: Rule, { candidate, trace }: Located): Movable {
    return { ...trace, rule: rule.id, severity: this.head.severityOf(rule, candidate) };
  }

  private toDetection(rule: Rule, match: Located): Detection {
    const { candidate, identity } = match;
    const { before, after } = this.revision;
    const mask = (this.mask ??= maskerOf([before, after].flatMap(({ text }) => secretValues(text))));
    const { finding, question } = describe(rule, match, this.head.severityOf(rule, candidate), after, mask);
    const fix = this.provenFix(rule, candidate);
    const ignored = ignoredAt(after, (line) => this.lines.added.has(line), [rule.id], candidate.line, identity.line);
    const mayHaveMoved = this.lines.added.has(candidate.line) && !comparesSides(candidate.trigger);
    return {
      finding: fix && mask(fix.text) === fix.text ? { ...finding, fix } : finding,
      question,
      asked: rule.ask !== undefined,
      secret: candidate.secret?.digest,
      cause: this.head.blocks(rule, candidate) ? undefined : (candidate.cause ?? this.causeInAudit(rule, finding)),
      statement: candidate.secret ? undefined : { scope: identity.scope, safeCode: identity.safeCode },
      ignored: ignored && { ...ignored, reason: mask(ignored.reason) },
      movable: mayHaveMoved ? this.movable(rule, match) : undefined,
    };
  }
}

function limitedTo(detections: Detection[], most: number): Detection[] {
  const plain = detections.filter(({ question, ignored }) => !question && !ignored);
  const causes = [...groupBy(plain, (detection) => detection.cause ?? detection).values()];
  const last = causes[most - 1]?.[0]?.finding;
  const leftOut = new Set(causes.slice(most).flat());
  if (last && leftOut.size > 0) last.message += ` (and ${leftOut.size} more like it in this file)`;
  return detections.filter((detection) => !leftOut.has(detection));
}
