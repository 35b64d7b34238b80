import type { Tool } from '../tool.ts';
import { nullDereference } from './null-dereference.ts';

export const nullTools: Tool[] = [nullDereference];
