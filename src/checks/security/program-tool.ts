import * as v from 'valibot';
import type { Program } from '../../languages/program.ts';
import type { Match, SourceTool } from '../tool.ts';
import type { Source } from '../../syntax/source.ts';

/** A tool that takes no arguments and reads only parsed code. */
export function programTool(
  name: string,
  description: string,
  find: (program: Program, source: Source) => Match[],
): SourceTool {
  return {
    name,
    description,
    args: v.strictObject({}),
    find: (source) => (source.program ? find(source.program, source) : []),
  };
}
