import { posix } from 'node:path';
import { type FileKind, isMinified, isProse, kindOf, kindOfFile, roleOf } from '../change/role.ts';
import type { ChangedFile } from '../change/types.ts';
import { doubtOf } from '../core/certainty.ts';
import { atMost, rank, reaches, type FailOn, type Severity } from '../core/severity.ts';
import { languagesOf, type Language } from '../languages/names.ts';
import { inScope, readsFile, readsRole } from '../policy/scope.ts';
import type { Policy, Rule } from '../policy/types.ts';
import type { Candidate } from './conditions.ts';

export interface Settings {
  policy: Policy;
  failOn: FailOn;
  /** There is no model to settle them. A team's questions are still put, because an unanswered one may block. */
  skipSuspicions?: boolean;
}

/** Under `never`, the rules that block by default must still be able to look. */
export function isBlocking(severity: Severity, { failOn }: Pick<Settings, 'failOn'> & Partial<Settings>): boolean {
  return reaches(severity, failOn === 'never' ? 'critical' : failOn);
}

/** Outside the source, a larger file is a bundle or data, and is not worth parsing. */
const LARGEST_PARSED = 500_000;

/** Without one, a method answers for the rule's surest match. */
type Judged = Pick<Candidate, 'certainty' | 'trigger'>;

/** Which rules read one version of a file, and how severe their findings are there. */
export class FilePolicy {
  private readonly languages: Language[];
  private readonly inScope: boolean;
  private readonly isBulk: boolean;
  /** A key in such a note is real, and one in the manual is a sample. */
  private readonly isNoteAmongSource: boolean;

  private constructor(
    private readonly path: string,
    text: string,
    readonly kind: FileKind,
    private readonly settings: Settings,
  ) {
    this.languages = languagesOf(path, text);
    this.inScope = inScope(settings.policy, path);
    this.isBulk = kind.role !== 'source' && (text.length > LARGEST_PARSED || isMinified(text));
    this.isNoteAmongSource = isProse(path) && roleOf(`${posix.dirname(path)}/file`) === 'source';
  }

  /** A deleted file has only its last version. */
  static ofHead(file: ChangedFile, settings: Settings): FilePolicy {
    return new FilePolicy(file.path, file.after ?? file.before ?? '', kindOfFile(file), settings);
  }

  /** Undefined where all of the file is new, as a copy is. */
  static ofBase(file: ChangedFile, settings: Settings): FilePolicy | undefined {
    if (file.before === null || file.status === 'copied') return undefined;
    const path = file.oldPath ?? file.path;
    const kind = kindOf(path, file.before, path === file.path ? file.declaredRole : undefined);
    return new FilePolicy(path, file.before, kind, settings);
  }

  get rules(): Rule[] {
    return this.settings.policy.rules.filter((rule) => this.reads(rule));
  }

  /** Whether a rule that could fail the gate reads it. */
  get guarded(): boolean {
    return this.rules.some((rule) => this.blocks(rule));
  }

  /** Whether every rule treats the two alike. */
  equals({ path, kind, languages, isBulk }: FilePolicy): boolean {
    const isSameKind = kind.role === this.kind.role && kind.amongSource === this.kind.amongSource;
    return path === this.path && isSameKind && isBulk === this.isBulk && String(languages) === String(this.languages);
  }

  reads(rule: Rule): boolean {
    // A policy's examples are meant to break its own rules.
    if (!this.inScope || (rule.origin === 'policy' && this.path === this.settings.policy.path)) return false;
    return this.shows(rule) && readsFile(rule, this.path, this.languages);
  }

  shows(rule: Rule, match?: Judged): boolean {
    const blocks = this.blocks(rule, match);
    if (!readsRole(rule, this.kind.role)) {
      // Anyone can paste a marker or a banner, so it only quiets the rules that do not block.
      if (this.kind.amongSource) return blocks && readsRole(rule, 'source');
      return this.looksEverywhere(rule) && doubtOf(match ?? {}) === 0;
    }
    // A team that writes a LOW rule has asked for its findings.
    const asked = rule.origin === 'policy' || (rule.origin === 'overridden' && rule.severity === 'LOW');
    return blocks || asked || rank(rule.severity) <= rank(this.settings.policy.minSeverity);
  }

  /** The rule is not meant for this kind of file, so it reports only what it proves. */
  wantsProof(rule: Rule): boolean {
    return !readsRole(rule, this.kind.role) && !this.kind.amongSource;
  }

  blocks(rule: Rule, match?: Judged): boolean {
    return isBlocking(this.severityOf(rule, match), this.settings);
  }

  severityOf(rule: Rule, match?: Judged): Severity {
    const isCapped = (match && isDoubted(rule, match)) || this.isOutsideProduct(rule);
    return isCapped ? atMost(rule.severity, 'HIGH') : rule.severity;
  }

  /** A path's name hides no proved fault of a rule that is built in as CRITICAL. */
  private looksEverywhere(rule: Rule): boolean {
    const isBuiltInCritical = rule.origin !== 'policy' && rule.severity === 'CRITICAL' && !rule.raised;
    return isBuiltInCritical && !rule.roles && !(this.isBulk && rule.languages);
  }

  /** Tests, samples and other people's code block only under a rule that names them. */
  private isOutsideProduct(rule: Rule): boolean {
    if (this.kind.role === 'source' || this.kind.amongSource || rule.roles) return false;
    if (rule.origin === 'policy') return this.kind.role === 'test' && !rule.paths;
    return !this.isNoteAmongSource;
  }
}

/** A team that sets a severity has accepted the doubt of our own analyses, but not a model's or its own trigger's. */
function isDoubted(rule: Rule, match: Judged): boolean {
  if (match.certainty !== 'likely') return doubtOf(match) > 0;
  return !rule.raised && (rule.origin !== 'policy' || doubtOf(match.trigger) > 0);
}
