import type { GenericSchema } from 'valibot';
import { ReportSchema } from '../../src/core/report.ts';

/** Each becomes schemas/NAME.schema.json. */
export const PUBLISHED: Record<string, GenericSchema> = {
  report: ReportSchema,
};
