import { correctnessTools } from '../correctness/index.ts';
import { memoryTools } from '../memory/index.ts';
import { regressionTools } from '../regression/index.ts';
import type { Tool } from '../tool.ts';

export const faultTools: Tool[] = [...regressionTools, ...correctnessTools, ...memoryTools];
