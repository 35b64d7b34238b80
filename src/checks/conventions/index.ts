import type { Tool } from '../tool.ts';
import { missingGuard } from './missing-guard.ts';

/** The checks that compare code with what its siblings do. */
export const conventionTools: Tool[] = [missingGuard];
