import type { Tool } from '../tool.ts';

export const faultTools: Tool[] = [];
