import type { Tool } from '../tool.ts';

/** The checks that follow names and calls into other files. */
export const projectTools: Tool[] = [];
