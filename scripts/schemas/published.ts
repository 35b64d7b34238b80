import type { GenericSchema } from 'valibot';
import { AskOutputSchema } from '../../src/cli/ask.ts';
import { ExamOutputSchema } from '../../src/cli/exam.ts';
import { ModelsOutputSchema } from '../../src/cli/models.ts';
import { ReportSchema } from '../../src/core/report.ts';
import { SuggestionSchema } from '../../src/learning/suggest.ts';
import { EntrySchema } from '../../src/record/entry.ts';
import { ExplanationSchema } from '../../src/record/explanation.ts';
import { LogSchema } from '../../src/record/log.ts';
import { StatsSchema } from '../../src/record/stats.ts';
import { OutlineSchema } from '../../src/project/outline.ts';
import { PreviewSchema } from '../../src/review/preview.ts';
import { RuleListSchema } from '../../src/policy/listing.ts';
import { PolicyFileSchema } from '../../src/policy/schema.ts';

/** Each becomes schemas/NAME.schema.json. */
export const PUBLISHED: Record<string, GenericSchema> = {
  ask: AskOutputSchema,
  diff: OutlineSchema,
  'dry-run': PreviewSchema,
  exam: ExamOutputSchema,
  explain: ExplanationSchema,
  log: LogSchema,
  models: ModelsOutputSchema,
  note: EntrySchema,
  policy: PolicyFileSchema,
  report: ReportSchema,
  stats: StatsSchema,
  rules: RuleListSchema,
  suggest: SuggestionSchema,
};
