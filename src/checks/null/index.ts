import type { Tool } from '../tool.ts';
import { newNullResult } from './new-null-result.ts';
import { nullDereference } from './null-dereference.ts';

export const nullTools: Tool[] = [nullDereference, newNullResult];
