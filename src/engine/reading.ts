import { atMost, rank, reaches, type FailOn, type Severity } from '../core/severity.ts';
import { languageOf, type Language } from '../languages/names.ts';
import { inScope, readsFile, readsRole } from '../policy/scope.ts';
import type { Policy, Rule } from '../policy/types.ts';
import { claimsGenerated, roleOf, type FileRole } from '../change/role.ts';

export interface Settings {
  policy: Policy;
  failOn: FailOn;
  /** There is no model to settle them. A team's questions are still put, because an unanswered one may block. */
  skipSuspicions?: boolean;
}

/** Under `never`, the rules that block by default must still be able to look. */
export function isBlocking(severity: Severity, { failOn }: Settings): boolean {
  return reaches(severity, failOn === 'never' ? 'critical' : failOn);
}

/** Which rules read one version of a file, and how much they may make of it. `doubt` is zero for a proved match. */
export class Reading {
  readonly role: FileRole;
  private readonly language: Language | undefined;
  /** Anyone can call a file generated, so that only quiets the rules that do not block. */
  private readonly unproven: boolean;
  private readonly inScope: boolean;

  constructor(
    private readonly path: string,
    text: string,
    private readonly settings: Settings,
  ) {
    this.role = roleOf(path, text);
    this.language = languageOf(path, text);
    this.unproven = this.role === 'generated' && claimsGenerated(path, text);
    this.inScope = inScope(settings.policy, path);
  }

  get rules(): Rule[] {
    return this.settings.policy.rules.filter((rule) => this.reads(rule));
  }

  /** Whether a rule that could fail the gate reads it. */
  get guarded(): boolean {
    return this.rules.some((rule) => this.blocks(rule));
  }

  reads(rule: Rule): boolean {
    // A policy's examples are meant to break its own rules.
    if (!this.inScope || (rule.origin === 'policy' && this.path === this.settings.policy.path)) return false;
    return readsFile(rule, this.path, this.language) && this.shows(rule);
  }

  shows(rule: Rule, doubt = 0): boolean {
    const blocks = this.blocks(rule, doubt);
    if (!readsRole(rule, this.role)) return this.unproven && blocks && readsRole(rule, 'source');
    // A team that writes a LOW rule has asked for its findings.
    const asked = rule.origin === 'policy' || (rule.origin === 'overridden' && rule.severity === 'LOW');
    return blocks || asked || rank(rule.severity) <= rank(this.settings.policy.minSeverity);
  }

  blocks(rule: Rule, doubt = 0): boolean {
    return isBlocking(this.severityOf(rule, doubt), this.settings);
  }

  severityOf(rule: Rule, doubt = 0): Severity {
    const strayedIntoTests = this.role === 'test' && !rule.roles && !rule.paths;
    return doubt > 0 || strayedIntoTests ? atMost(rule.severity, 'HIGH') : rule.severity;
  }
}
