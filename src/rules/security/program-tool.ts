import * as v from 'valibot';
import type { Program } from '../../syntax/program.ts';
import type { Match, Source, SourceTool } from '../tool.ts';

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
