import type { Tool } from '../tool.ts';
import { branchDependency } from './branch-dependency.ts';
import { destructiveMigration, failingMigration } from './migrations.ts';
import { lostAssertion, skippedTest } from './tests.ts';

/** The checks of tests, migrations and dependencies. */
export const riskTools: Tool[] = [skippedTest, lostAssertion, failingMigration, destructiveMigration, branchDependency];
