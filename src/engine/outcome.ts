import type { Finding, Suppression } from '../core/finding.ts';
import type { Skip } from '../core/gap.ts';

/** A finding that stands only if the model answers yes. */
export interface Suspicion {
  finding: Finding;
  question: string;
  /** From a rule's `ask:`, so it keeps its severity and may block. */
  asked: boolean;
}

export interface RuleOutcome {
  findings: Finding[];
  suspicions: Suspicion[];
  suppressed: Suppression[];
  skipped: Skip[];
  hunksRead: number;
}
