import type { GenericSchema } from 'valibot';
import { ReportSchema } from '../../src/core/report.ts';
import { PolicyFileSchema } from '../../src/rules/policy/schema.ts';

/** Each becomes schemas/NAME.schema.json. */
export const PUBLISHED: Record<string, GenericSchema> = {
  policy: PolicyFileSchema,
  report: ReportSchema,
};
